#include "ui/help/markdown.h"

typedef struct {
  char *folder;
  const char *path;
  GRegex *spans;
  GHashTable *anchors;
  GCallback on_link;
  gpointer data;
  GtkBox *box;
  char **line; /* the next to read */
} Page;

/* The groups of the pattern below. */
enum {
  SPAN_CODE = 1,
  SPAN_KEY,
  SPAN_STRONG,
  SPAN_EMPHASIS,
  SPAN_LINK,
  SPAN_ADDRESS,
};

#define SPANS                                                                                      \
  "`([^`]+)`|<kbd>(.+?)</kbd>|\\*\\*(.+?)\\*\\*|\\*([^* ][^*]*)\\*|\\[([^]]+)\\]\\(([^)]+)\\)"
#define LIST_ITEM "^(-|[0-9]+\\.) "

static GStrv
read_lines (const char *path)
{
  g_autoptr (GBytes) bytes = g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return g_strsplit (bytes ? g_bytes_get_data (bytes, NULL) : "", "\n", -1);
}

char *
lb_markdown_read_title (const char *path)
{
  g_auto (GStrv) lines = read_lines (path);

  return g_strdup (*lines ? *lines + strspn (*lines, "# ") : "");
}

/* NULL for a file that is not part of the manual. */
static char *
find_resource (Page *page, const char *name)
{
  g_autofree char *path =
      *name ? g_canonicalize_filename (name, page->folder) : g_strdup (page->path);

  /* A resource's path has slashes on every system. */
  g_strdelimit (path, G_DIR_SEPARATOR_S, '/');
  return g_resources_get_info (path, 0, NULL, NULL, NULL) ? g_steal_pointer (&path) : NULL;
}

static char *
resolve_link (Page *page, const char *address)
{
  gsize length = strcspn (address, "#");
  g_autofree char *name = g_strndup (address, length);
  g_autofree char *path = find_resource (page, name);

  if (g_str_has_prefix (address, "https://"))
    return g_strdup (address);
  return path ? g_strconcat ("manual:", path, address + length, NULL) : NULL;
}

static void
append_escaped (GString *markup, const char *text, gssize length)
{
  g_autofree char *escaped = g_markup_escape_text (text, length);

  g_string_append (markup, escaped);
}

static void append_spans (Page *page, GString *markup, const char *text);

static void
append_span (Page *page, GString *markup, const GMatchInfo *match)
{
  static const char *const tags[][2] = {
    [SPAN_CODE] = { "<span face='monospace' size='90%' insert_hyphens='false'>", "</span>" },
    [SPAN_KEY] = { "<span weight='bold' bgcolor='grey' bgalpha='25%'>\u00a0", "\u00a0</span>" },
    [SPAN_STRONG] = { "<b>", "</b>" },
    [SPAN_EMPHASIS] = { "<i>", "</i>" },
  };
  int kind = MIN (g_match_info_get_match_count (match) - 1, SPAN_LINK);
  g_autofree char *text = g_match_info_fetch (match, kind);

  if (kind == SPAN_LINK) {
    g_autofree char *address = g_match_info_fetch (match, SPAN_ADDRESS);
    g_autofree char *uri = resolve_link (page, address);
    g_autofree char *tag = uri ? g_markup_printf_escaped ("<a href='%s'>", uri) : NULL;

    g_string_append (markup, uri ? tag : "");
    append_spans (page, markup, text);
    g_string_append (markup, uri ? "</a>" : "");
    return;
  }
  g_string_append (markup, tags[kind][0]);
  if (kind <= SPAN_KEY)
    append_escaped (markup, text, -1);
  else
    append_spans (page, markup, text);
  g_string_append (markup, tags[kind][1]);
}

static void
append_spans (Page *page, GString *markup, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  int start, end = 0;

  for (g_regex_match (page->spans, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    int done = end;

    g_match_info_fetch_pos (match, 0, &start, &end);
    append_escaped (markup, text + done, start - done);
    append_span (page, markup, match);
  }
  append_escaped (markup, text + end, -1);
}

static GtkWidget *
new_label (Page *page, const char *text, const char *style)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                   "xalign", 0.0, "yalign", 0.0, NULL);
  g_autoptr (GString) markup = g_string_new (NULL);

  append_spans (page, markup, text);
  gtk_label_set_markup (GTK_LABEL (label), markup->str);
  if (style)
    gtk_widget_add_css_class (label, style);
  g_signal_connect_swapped (label, "activate-link", page->on_link, page->data);
  return label;
}

static gboolean
next_begins_with (Page *page, const char *prefix)
{
  return *page->line && g_str_has_prefix (*page->line, prefix);
}

static void
add_heading (Page *page)
{
  const char *line = *page->line++;
  gsize level = strspn (line, "#");
  const char *text = line + strspn (line, "# ");
  GtkWidget *label = new_label (page, text,
                                level == 1   ? "title-1"
                                : level == 2 ? "title-3"
                                             : "heading");
  GString *anchor = g_string_new (NULL);

  /* As the sites that show Markdown make them. */
  for (const char *p = text; *p; p = g_utf8_next_char (p)) {
    if (*p == ' ' || *p == '-')
      g_string_append_c (anchor, '-');
    else if (g_unichar_isalnum (g_utf8_get_char (p)))
      g_string_append_unichar (anchor, g_unichar_tolower (g_utf8_get_char (p)));
  }
  g_hash_table_insert (page->anchors, g_string_free (anchor, FALSE), label);
  gtk_box_append (page->box, label);
}

static void
add_code (Page *page)
{
  g_autoptr (GString) code = g_string_new (NULL);
  GtkWidget *label, *scroller;

  if (next_begins_with (page, "```")) {
    for (page->line++; *page->line && !next_begins_with (page, "```"); page->line++)
      g_string_append_printf (code, "%s\n", *page->line);
    page->line += *page->line != NULL;
  } else {
    for (; next_begins_with (page, "    ") || (*page->line && !**page->line); page->line++)
      g_string_append_printf (code, "%s\n", **page->line ? *page->line + 4 : "");
  }
  label = g_object_new (GTK_TYPE_LABEL, "label", g_strchomp (code->str), "xalign", 0.0,
                        "selectable", TRUE, NULL);
  scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", label, "vscrollbar-policy",
                           GTK_POLICY_NEVER, NULL);
  gtk_widget_add_css_class (scroller, "code");
  gtk_box_append (page->box, scroller);
}

static void
add_table (Page *page)
{
  GtkWidget *grid = gtk_grid_new ();

  for (int row = 0; next_begins_with (page, "|"); row++, page->line++) {
    g_auto (GStrv) cells = g_regex_split_simple ("(?<!\\\\)\\|", *page->line + 1, 0, 0);

    /* The second row is the rule under the headings, and what follows the last bar is no cell. */
    for (int column = 0; row != 1 && cells[column] && cells[column + 1]; column++) {
      g_autoptr (GString) text = g_string_new (g_strstrip (cells[column]));
      GtkWidget *label;

      g_string_replace (text, "\\|", "|", 0);
      label = new_label (page, text->str, row == 0 ? "heading" : NULL);
      gtk_widget_set_hexpand (label, !cells[column + 2]);
      gtk_grid_attach (GTK_GRID (grid), label, column, row, 1, 1);
    }
  }
  gtk_box_append (page->box, grid);
}

static void
add_picture (Page *page)
{
  g_auto (GStrv) parts = g_regex_split_simple ("^!\\[(.*)\\]\\((.*)\\)", *page->line++, 0, 0);
  g_autofree char *path = g_strv_length (parts) > 2 ? find_resource (page, parts[2]) : NULL;
  GtkWidget *picture = path ? gtk_picture_new_for_resource (path) : NULL;

  if (!picture)
    return;
  gtk_picture_set_alternative_text (GTK_PICTURE (picture), parts[1]);
  gtk_widget_set_size_request (picture, -1, 320);
  gtk_box_append (page->box, picture);
}

/* Up to the next empty line or item of a list. */
static char *
read_paragraph (Page *page, gsize skipped)
{
  GString *text = g_string_new (*page->line++ + skipped);

  for (; *page->line && **page->line && !g_regex_match_simple (LIST_ITEM, *page->line, 0, 0);
       page->line++)
    g_string_append_printf (text, " %s", g_strchug (*page->line));
  return g_string_free (text, FALSE);
}

static void
add_text (Page *page)
{
  gsize length =
      g_regex_match_simple (LIST_ITEM, *page->line, 0, 0) ? strcspn (*page->line, " ") : 0;
  g_autofree char *mark = length == 1 ? g_strdup ("•") : g_strndup (*page->line, length);
  g_autofree char *text = read_paragraph (page, length ? length + 1 : 0);
  GtkWidget *block = new_label (page, text, NULL);

  if (length) {
    GtkWidget *item = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);

    gtk_box_append (GTK_BOX (item), g_object_new (GTK_TYPE_LABEL, "label", mark, "yalign", 0.0,
                                                  "width-chars", 2, NULL));
    gtk_widget_set_hexpand (block, TRUE);
    gtk_box_append (GTK_BOX (item), block);
    block = item;
  }
  gtk_box_append (page->box, block);
}

GtkWidget *
lb_markdown_render (const char *path, GHashTable *anchors, GCallback on_link, gpointer data)
{
  g_auto (GStrv) lines = read_lines (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GRegex) spans = g_regex_new (SPANS, 0, 0, NULL);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  Page page = { folder, path, spans, anchors, on_link, data, GTK_BOX (box), lines };

  while (*page.line) {
    if (!**page.line)
      page.line++;
    else if (next_begins_with (&page, "#"))
      add_heading (&page);
    else if (next_begins_with (&page, "```") || next_begins_with (&page, "    "))
      add_code (&page);
    else if (next_begins_with (&page, "|"))
      add_table (&page);
    else if (next_begins_with (&page, "!["))
      add_picture (&page);
    else
      add_text (&page);
  }
  gtk_widget_add_css_class (box, "manual");
  return box;
}
