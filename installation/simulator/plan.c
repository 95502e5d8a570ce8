#include "installation/simulator/plan.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "installation/simulator/system.h"
#include "support/paths.h"
#include "support/tile-image.h"
#include "wiring/resistors.h"

#define BOOTLOADER "arduino/hardware/arduino/avr/bootloaders/atmega/ATmegaBOOT_168_atmega328.hex"

static LbImage *
new_image (GPtrArray *images)
{
  LbImage *image = g_new (LbImage, 1);

  lb_image_erase (image);
  g_ptr_array_add (images, image);
  return image;
}

/* Takes Lifebridge's own image of that name if `path` is NULL. */
static LbImage *
load_image (GPtrArray *images, const char *path, const char *own_name, GError **error)
{
  g_autofree char *own = path == NULL ? lb_paths_find_firmware (own_name) : NULL;
  LbImage *image = new_image (images);

  if (path == NULL && own == NULL) {
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                 _ ("The firmware image %s is missing. Build and install Lifebridge again."),
                 own_name);
    return NULL;
  }
  return lb_image_add_file (image, path != NULL ? path : own, LB_CHIP_NANO, error) ? image : NULL;
}

/* As it leaves the programming socket. */
static LbImage *
load_tile (GPtrArray *images, const char *path, GError **error)
{
  LbImage *image = new_image (images);

  return lb_tile_image_load (image, path, error) && lb_tile_image_add_bootloader (image, error)
             ? image
             : NULL;
}

/* A file may be for either chip. If it is for neither, the error names `chip`. */
static LbImage *
load_cell (GPtrArray *images, const char *path, LbChipKind chip, GError **error)
{
  gboolean is_tile = chip == LB_CHIP_TILE;
  LbImage *other = NULL;

  if (path != NULL)
    other = is_tile ? load_image (images, path, NULL, NULL) : load_tile (images, path, NULL);
  if (other != NULL)
    return other;
  return is_tile ? load_tile (images, path, error) : load_image (images, path, "cell.elf", error);
}

static gboolean
add_bootloader (LbImage *image, GError **error)
{
  const char *const *folders = g_get_system_data_dirs ();
  guint count = g_strv_length ((GStrv) folders);

  for (guint i = 0; i <= count; i++) {
    const char *folder = i < count ? folders[i] : lb_system_package_data;
    g_autofree char *path = folder != NULL ? g_build_filename (folder, BOOTLOADER, NULL) : NULL;

    if (path != NULL && g_file_test (path, G_FILE_TEST_EXISTS))
      return lb_image_add_file (image, path, LB_CHIP_NANO, error);
  }

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               _ ("The Nano’s bootloader was not found. Install the package arduino-core-avr."));
  return FALSE;
}

static gboolean
has_sketch (const LbOptions *options)
{
  return g_strcmp0 (options->bridge_firmware, "none") != 0;
}

gboolean
lb_plan_has_bridge (const LbOptions *options)
{
  return has_sketch (options) || options->bootloader;
}

static gboolean
plan_bridge (LbPlan *plan, GPtrArray *images, const LbOptions *options, GError **error)
{
  LbImage *image = has_sketch (options)
                       ? load_image (images, options->bridge_firmware, "bridge.elf", error)
                       : new_image (images);

  plan->bridge = image;
  plan->bridge_start = options->bootloader ? LB_BOOTLOADER_START : 0;
  return image != NULL && (!options->bootloader || add_bootloader (image, error));
}

static gboolean
runs_natively (const LbOptions *options, const LbLayout *layout)
{
  if (options->cores != LB_CORES_BY_SIZE)
    return options->cores == LB_CORES_NATIVE;
  return options->cell_firmware == NULL && layout->wiring == LB_WIRING_BUS &&
         lb_grid_count (&layout->cells) > LB_MOST_AVR_CELLS;
}

static gboolean
plan_cells (LbPlan *plan, GPtrArray *images, const LbOptions *options, GError **error)
{
  const LbImage *own = load_image (images, NULL, "cell.elf", NULL);
  const LbImage *usual = load_cell (images, options->cell_firmware, options->chip, error);

  if (usual == NULL)
    return FALSE;
  plan->usual = runs_natively (options, &plan->layout) ? NULL : usual;
  if (lb_image_get_chip (usual) == LB_CHIP_TILE)
    plan->tile_image = lb_tile_image_get_id (usual);

  for (int y = 0; y < LB_LAYOUT_MAX_SIZE; y++) {
    for (int x = 0; x < LB_LAYOUT_MAX_SIZE; x++) {
      const char *path = options->cell_firmware_at[y][x];
      gboolean has_cell = lb_grid_get (&plan->layout.cells, x, y);
      const LbImage *image = usual;
      gboolean is_tile;

      if (path != NULL && !has_cell) {
        g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                     _ ("There is no cell at %d,%d. Count from 0,0 at the top left."), x, y);
        return FALSE;
      }
      if (path != NULL && (image = load_cell (images, path, options->chip, error)) == NULL)
        return FALSE;
      is_tile = lb_image_get_chip (image) == LB_CHIP_TILE;
      if (is_tile && plan->layout.wiring != LB_WIRING_BUS) {
        g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                             _ ("Tiles need the bus wiring."));
        return FALSE;
      }
      if (has_cell && !is_tile && (own == NULL || memcmp (image, own, sizeof *own) != 0))
        plan->layout.own_cells = FALSE;
      plan->cells[y][x] = path != NULL ? image : plan->usual;
    }
  }
  return TRUE;
}

static gboolean
plan_layout (LbPlan *plan, const LbOptions *options, GError **error)
{
  if (options->layout_file != NULL)
    return lb_layout_load (&plan->layout, options->layout_file, error);
  if (!lb_layout_init (&plan->layout, options->width, options->height, NULL, options->wiring,
                       error))
    return FALSE;

  plan->layout.own_cells = TRUE;
  plan->layout.mapped = TRUE;
  return TRUE;
}

/* Unless the options say otherwise, the LEDs draw as much as the wiring allows. */
static LbTolerances
plan_tolerances (const LbOptions *options, const LbLayout *layout)
{
  double allowed = layout->triples ? LB_TRIPLES_LED_MILLIAMPS : LB_LED_MILLIAMPS;

  return (LbTolerances){
    .resistors = options->tolerance / 100,
    .led_amps = (options->led_current >= 0 ? options->led_current : allowed) / 1000,
    .bandgap_volts = options->bandgap,
    .coupling_pf = options->coupling,
    .worst_case = options->worst_case,
    .idle_conversion = !options->no_idle_conversion,
  };
}

LbInstallation *
lb_plan_build (const LbOptions *options, GError **error)
{
  g_autoptr (GPtrArray) images = g_ptr_array_new_with_free_func (g_free);
  g_autofree LbPlan *plan = g_new0 (LbPlan, 1);

  plan->seed = options->seed;
  plan->clock_spread = options->clock_spread / 100;

  if (!plan_layout (plan, options, error) || !plan_cells (plan, images, options, error) ||
      !plan_bridge (plan, images, options, error))
    return NULL;

  plan->tolerances = plan_tolerances (options, &plan->layout);
  plan->has_panel = g_strcmp0 (options->panel_firmware, "none") != 0;
  plan->panel = plan->has_panel ? load_image (images, options->panel_firmware, "panel.elf", error)
                                : new_image (images);
  return plan->panel != NULL ? lb_installation_new (plan) : NULL;
}
