#include "installation/simulator/eeprom.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#include "protocol/bytes.h"
#include "protocol/crc.h"

G_STATIC_ASSERT (LB_EEPROM_SIZE == LB_CHIP_EEPROM_SIZE);

/* The id follows from seed and link, so it survives a restart, and differs between two simulators
 * that run at once. An app's own simulator is a new bridge each time, so that what the app has
 * noted for one does not apply to the next. */
static void
put_id (guint8 *eeprom, const LbOptions *options)
{
  g_autofree char *origin =
      g_strdup_printf ("%u %s", options->seed, options->link != NULL ? options->link : "");
  guint32 id = MAX (options->pipes ? g_random_int () : g_str_hash (origin), 1);

  lb_put_u32 (eeprom + LB_EEPROM_ID, id);
  lb_put_u16 (eeprom + LB_EEPROM_ID_CRC, lb_crc16 (eeprom + LB_EEPROM_ID, sizeof id));
  lb_put_u16 (eeprom + LB_EEPROM_BOOTS, 0);
}

static gboolean
put_setup (guint8 *eeprom, const LbLayout *layout, GError **error)
{
  g_autoptr (GBytes) setup = lb_layout_to_setup (layout, error);
  guint8 *slot = eeprom + LB_EEPROM_SLOTS;
  const guint8 *bytes;
  gsize length;

  if (setup == NULL)
    return FALSE;

  bytes = g_bytes_get_data (setup, &length);
  slot[LB_SLOT_MARK] = 0;
  lb_put_u16 (slot + LB_SLOT_LENGTH, length);
  lb_put_u16 (slot + LB_SLOT_CRC, lb_crc16 (bytes, length));
  memcpy (slot + LB_SLOT_SETUP, bytes, length);
  return TRUE;
}

static gboolean
load (guint8 *eeprom, const char *path, GError **error)
{
  g_autofree char *contents = NULL;
  gsize length;

  if (!g_file_get_contents (path, &contents, &length, error))
    return FALSE;

  if (length != 0 && length != LB_EEPROM_SIZE) {
    g_set_error (
        error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
        _ ("“%s” is not an EEPROM image, which has 1024 bytes. Name another file, or a new "
           "one."),
        path);
    return FALSE;
  }
  memcpy (eeprom, contents, length);
  return TRUE;
}

static gboolean
is_blank (const LbOptions *options)
{
  return g_strcmp0 (options->eeprom, "blank") == 0;
}

const char *
lb_eeprom_get_file (const LbOptions *options)
{
  return is_blank (options) ? NULL : options->eeprom;
}

gboolean
lb_eeprom_prepare (LbInstallation *installation, const LbOptions *options, GError **error)
{
  guint8 *eeprom = lb_chip_get_eeprom (installation->bridge);

  if (is_blank (options))
    return TRUE;
  if (options->eeprom != NULL && g_file_test (options->eeprom, G_FILE_TEST_EXISTS))
    return load (eeprom, options->eeprom, error);

  put_id (eeprom, options);
  if (installation->has_panel)
    eeprom[LB_EEPROM_PANEL] = LB_PANEL_HEARD;
  return put_setup (eeprom, &installation->netlist->layout, error);
}
