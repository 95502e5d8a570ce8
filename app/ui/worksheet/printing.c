#include "ui/worksheet/printing.h"

#include "formats/stored.h"
#include "ui/feature.h"

static const LbFileKind pdf_kind = { N_ ("PDF documents"), "pdf" };

typedef struct {
  LbWorksheet *worksheet;
  GtkWindow *dialog;
  char *path;
} Job;

static Job *
job_new (LbWorksheet *worksheet, GtkWindow *dialog, char *path)
{
  Job *job = g_new (Job, 1);

  *job = (Job){ lb_worksheet_ref (worksheet), g_object_ref (dialog), path };
  return job;
}

static void
job_free (gpointer data)
{
  Job *job = data;

  lb_worksheet_unref (job->worksheet);
  g_object_unref (job->dialog);
  g_free (job->path);
  g_free (job);
}

static void
close_dialog (Job *job, const char *toast)
{
  GtkWindow *window = gtk_window_get_transient_for (job->dialog);

  if (window)
    lb_window_toast (LB_WINDOW (window), toast, NULL, NULL);
  gtk_window_destroy (job->dialog);
}

void
lb_worksheet_draw_fitted (const LbWorksheet *worksheet, int page, cairo_t *cr, double width,
                          double height)
{
  double scale = MIN (width / LB_PAGE_WIDTH, height / LB_PAGE_HEIGHT);

  if (scale <= 0)
    return;
  cairo_save (cr);
  cairo_translate (cr, width / 2, height / 2);
  cairo_scale (cr, scale, scale);
  cairo_translate (cr, -LB_PAGE_WIDTH / 2, -LB_PAGE_HEIGHT / 2);
  lb_page_draw (lb_worksheet_get_page (worksheet, page), cr);
  cairo_restore (cr);
}

/* Printing */

static void
on_draw_page (GtkPrintOperation *operation, GtkPrintContext *context, int page, Job *job)
{
  lb_worksheet_draw_fitted (job->worksheet, page, gtk_print_context_get_cairo_context (context),
                            gtk_print_context_get_width (context),
                            gtk_print_context_get_height (context));
}

static void
on_print_done (GtkPrintOperation *operation, GtkPrintOperationResult result, Job *job)
{
  g_autoptr (GError) error = NULL;

  if (result == GTK_PRINT_OPERATION_RESULT_APPLY)
    close_dialog (job, _ ("The worksheet has been sent off for printing"));
  if (result != GTK_PRINT_OPERATION_RESULT_ERROR)
    return;
  gtk_print_operation_get_error (operation, &error);
  lb_dialogs_tell (job->dialog, _ ("Could Not Print the Worksheet"), error ? error->message : "");
}

static void
free_print_job (gpointer job, GClosure *closure)
{
  job_free (job);
}

void
lb_worksheet_print (LbWorksheet *worksheet, GtkWindow *dialog)
{
  g_autoptr (GtkPageSetup) setup = gtk_page_setup_new ();
  g_autoptr (GtkPaperSize) paper = gtk_paper_size_new (GTK_PAPER_NAME_A4);
  g_autoptr (GtkPrintSettings) settings = gtk_print_settings_new ();
  g_autoptr (GtkPrintOperation) operation = NULL;
  Job *job = job_new (worksheet, dialog, NULL);

  gtk_page_setup_set_paper_size (setup, paper);
  /* On a Windows without a default printer, GTK 4.8 copies 16 letters of this, set or not. */
  gtk_print_settings_set (settings, "win32-devmode-name", "No default printer");
  operation = g_object_new (GTK_TYPE_PRINT_OPERATION, "job-name",
                            lb_worksheet_get_page (worksheet, 0)->title, "n-pages",
                            lb_worksheet_count_pages (worksheet), "default-page-setup", setup,
                            "print-settings", settings, "embed-page-setup", TRUE, "use-full-page",
                            TRUE, "unit", GTK_UNIT_POINTS, "allow-async", TRUE, NULL);
  g_signal_connect (operation, "draw-page", G_CALLBACK (on_draw_page), job);
  g_signal_connect_data (operation, "done", G_CALLBACK (on_print_done), job, free_print_job, 0);
  gtk_print_operation_run (operation, GTK_PRINT_OPERATION_ACTION_PRINT_DIALOG, dialog, NULL);
}

/* Saving */

static gboolean
write_pdf (LbWork *work, gpointer data, GCancellable *cancellable, GError **error)
{
  Job *job = data;

  return lb_worksheet_save_pdf (job->worksheet, job->path, error);
}

static void
on_written (gpointer job)
{
  close_dialog (job, _ ("The worksheet is saved"));
}

static void
on_file_chosen (GFile *file, gpointer data)
{
  Job *job = data;

  lb_dialogs_run_work (job->dialog, _ ("Saving the Worksheet"), _ ("Could Not Save the Worksheet"),
                       write_pdf, on_written,
                       job_new (job->worksheet, job->dialog, lb_stored_get_path (file)), job_free);
}

void
lb_worksheet_save_as (LbWorksheet *worksheet, GtkWindow *dialog)
{
  lb_dialogs_save (dialog, _ ("Save Worksheet"), _ ("Worksheet.pdf"), &pdf_kind, 1, on_file_chosen,
                   job_new (worksheet, dialog, NULL), job_free);
}
