/* simavr's own loaders are not used, as they trust the file and cannot say what was wrong. */
#include "support/image.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "protocol/bytes.h"
#include "protocol/tile.h"

#define MAX_FILE_SIZE (16 << 20)
#define ELF_MAGIC "\177ELF"
#define ELF_MACHINE_AVR 83
#define ELF_SEGMENT_LOADED 1
#define ELF_RAM_START 0x800000 /* from here on lie RAM, EEPROM and fuses */
#define ELF_FAMILY_MASK 0x7f
#define ELF_FAMILY_AVR4 4
#define ELF_FAMILY_AVR5 5
#define HEX_ROW 16
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

/* Offsets in a 32-bit ELF file's header, and in an entry of its table of segments. */
enum {
  ELF_MACHINE = 18,
  ELF_TABLE_START = 28,
  ELF_FLAGS = 36,
  ELF_TABLE_COUNT = 44,
  ELF_HEADER_SIZE = 52,
};
enum {
  SEGMENT_TYPE = 0,
  SEGMENT_START = 4,
  SEGMENT_ADDRESS = 12,
  SEGMENT_LENGTH = 16,
  SEGMENT_ENTRY_SIZE = 32,
};

enum {
  HEX_COUNT,
  HEX_ADDRESS_HIGH,
  HEX_ADDRESS_LOW,
  HEX_TYPE,
  HEX_DATA
};
enum {
  HEX_TYPE_DATA = 0,
  HEX_TYPE_END = 1,
  HEX_TYPE_SEGMENT = 2, /* later addresses count from 16 times this */
  HEX_TYPE_LINEAR = 4,  /* or from 65,536 times this */
  N_HEX_TYPES = 6,      /* the other two give a start address, which the chip has no use for */
};

/* Where the file has got to. */
typedef struct {
  guint64 base;
  gboolean has_sketch;
  guint bootloader; /* the start of one that came after the sketch, or 0 */
} HexState;

void
lb_image_erase (LbImage *image)
{
  memset (image->bytes, 0xff, sizeof image->bytes);
  image->size = 0;
  image->chip = LB_CHIP_NANO;
}

static gboolean
store (LbImage *image, guint64 address, const void *bytes, guint64 length)
{
  if (address + length > LB_FLASH_SIZE)
    return FALSE;

  memcpy (image->bytes + address, bytes, length);
  image->size = MAX (image->size, address + length);
  return TRUE;
}

static gboolean
add_elf (LbImage *image, const guint8 *file, gsize length, guint family)
{
  gboolean has_code = FALSE;

  if (length < ELF_HEADER_SIZE || lb_get_u16 (file + ELF_MACHINE) != ELF_MACHINE_AVR ||
      (lb_get_u32 (file + ELF_FLAGS) & ELF_FAMILY_MASK) != family)
    return FALSE;

  for (guint i = 0; i < lb_get_u16 (file + ELF_TABLE_COUNT); i++) {
    guint64 at = lb_get_u32 (file + ELF_TABLE_START) + (guint64) i * SEGMENT_ENTRY_SIZE;
    guint64 offset, size, address;

    if (at + SEGMENT_ENTRY_SIZE > length)
      return FALSE;
    offset = lb_get_u32 (file + at + SEGMENT_START);
    size = lb_get_u32 (file + at + SEGMENT_LENGTH);
    address = lb_get_u32 (file + at + SEGMENT_ADDRESS);

    if (lb_get_u32 (file + at + SEGMENT_TYPE) != ELF_SEGMENT_LOADED || size == 0 ||
        address >= ELF_RAM_START)
      continue;
    if (offset + size > length || !store (image, address, file + offset, size))
      return FALSE;
    has_code = TRUE;
  }
  return has_code;
}

static gboolean
parse_record (const char *line, guint8 *record, gsize capacity)
{
  gsize length = 0;
  guint8 sum = 0;

  if (*line++ != ':')
    return FALSE;

  for (; length < capacity && g_ascii_isxdigit (line[0]) && g_ascii_isxdigit (line[1]); line += 2) {
    record[length] = g_ascii_xdigit_value (line[0]) * 16 + g_ascii_xdigit_value (line[1]);
    sum += record[length++];
  }
  return *line == '\0' && length > HEX_DATA && length == HEX_DATA + record[HEX_COUNT] + 1u &&
         sum == 0 && record[HEX_TYPE] < N_HEX_TYPES;
}

/* The Nano's two bootloaders, by their place and their first instructions. */
static gboolean
begins_bootloader (guint64 address, const guint8 *data)
{
  return (address == LB_BOOTLOADER_START && memcmp (data, "\x0c\x94\x34\x3c", 4) == 0) ||
         (address == LB_OPTIBOOT_START && memcmp (data, "\x11\x24\x84\xb7", 4) == 0);
}

/* A bootloader is skipped before its size is checked, as Debian's Optiboot ends beyond the flash.
 */
static gboolean
store_data (LbImage *image, guint64 address, const guint8 *data, guint count, HexState *state)
{
  state->has_sketch |= address == 0;
  if (state->has_sketch && begins_bootloader (address, data))
    state->bootloader = address;
  return (state->bootloader != 0 && address >= state->bootloader) ||
         store (image, address, data, count);
}

static gboolean
store_record (LbImage *image, const guint8 *record, HexState *state)
{
  guint address = record[HEX_ADDRESS_HIGH] * 256 + record[HEX_ADDRESS_LOW];
  guint64 value = record[HEX_DATA] * 256 + record[HEX_DATA + 1];

  if (record[HEX_TYPE] == HEX_TYPE_SEGMENT)
    state->base = value << 4;
  else if (record[HEX_TYPE] == HEX_TYPE_LINEAR)
    state->base = value << 16;
  return record[HEX_TYPE] != HEX_TYPE_DATA ||
         store_data (image, state->base + address, record + HEX_DATA, record[HEX_COUNT], state);
}

/* Returns what is wrong, or NULL. */
static char *
add_hex (LbImage *image, const char *file)
{
  g_autoptr (GString) text = g_string_new (
      file + (g_str_has_prefix (file, BYTE_ORDER_MARK) ? strlen (BYTE_ORDER_MARK) : 0));
  g_auto (GStrv) lines = NULL;
  gboolean ended = FALSE;
  HexState state = { 0 };

  if (text->str[strspn (text->str, " \t\r\n")] != ':')
    return g_strdup (_ ("It is neither Intel HEX nor ELF."));

  g_string_replace (text, "\r\n", "\n", 0);
  lines = g_strsplit_set (text->str, "\r\n", -1);
  for (guint i = 0; lines[i]; i++) {
    guint8 record[HEX_DATA + 256] = { 0 };

    if (*g_strstrip (lines[i]) == '\0' || (ended && *lines[i] != ':'))
      continue;
    if (ended)
      return g_strdup_printf (_ ("Line %u begins a second image."), i + 1);
    if (!parse_record (lines[i], record, sizeof record))
      return g_strdup_printf (_ ("Line %u is damaged."), i + 1);
    if (!store_record (image, record, &state))
      return g_strdup_printf (_ ("Line %u lies beyond the chip’s 32 KiB."), i + 1);
    ended = record[HEX_TYPE] == HEX_TYPE_END;
  }
  return ended ? NULL : g_strdup (_ ("Its end is missing."));
}

const guint8 *
lb_image_find (const LbImage *image, gsize size, gconstpointer wanted, gsize length)
{
  for (gsize i = 0; i + length <= size; i++)
    if (memcmp (image->bytes + i, wanted, length) == 0)
      return image->bytes + i;
  return NULL;
}

static LbChipKind
find_chip (const LbImage *image)
{
  return lb_image_find (image, image->size, LB_TILE_TAG, sizeof LB_TILE_TAG) ? LB_CHIP_TILE
                                                                             : LB_CHIP_NANO;
}

void
lb_image_set (LbImage *image, const guint8 *bytes, guint size)
{
  g_return_if_fail (size <= LB_FLASH_SIZE);

  lb_image_erase (image);
  store (image, 0, bytes, size);
  image->chip = find_chip (image);
}

LbChipKind
lb_image_get_chip (const LbImage *image)
{
  return image->chip;
}

gboolean
lb_image_add_file (LbImage *image, const char *path, LbChipKind chip, GError **error)
{
  gboolean for_tile = chip == LB_CHIP_TILE;
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *file = NULL, *fault = NULL;
  gsize length = 0;
  GStatBuf status;

  if (g_stat (path, &status) == 0 && (!S_ISREG (status.st_mode) || status.st_size > MAX_FILE_SIZE))
    fault = g_strdup (_ ("It is neither Intel HEX nor ELF."));
  else if (!g_file_get_contents (path, &file, &length, error))
    return FALSE;
  else if (length == 0)
    fault = g_strdup (_ ("It is empty."));
  else if (g_str_has_suffix (path, ".ino"))
    fault = g_strdup (_ (
        "It is a sketch’s source code. In the Arduino IDE, choose Sketch → Export Compiled Binary, and take the .hex file."));
  else if (!g_str_has_prefix (file, ELF_MAGIC))
    fault = add_hex (image, file);
  else if (!add_elf (image, (const guint8 *) file, length,
                     for_tile ? ELF_FAMILY_AVR4 : ELF_FAMILY_AVR5))
    fault = g_strdup (_ ("It is damaged, or was built for another chip."));

  image->chip = find_chip (image);
  if (!fault && image->chip != chip)
    fault = g_strdup (for_tile ? _ ("It was built for another chip, such as a Nano’s.")
                               : _ ("It was built for a tile."));

  if (fault)
    /* Translators: a file's name, a chip's, and a sentence that says what is wrong with it. */
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
                 _ ("“%s” is no firmware image for the %s. %s"), name,
                 for_tile ? "ATmega88PA" : "ATmega328P", fault);
  return !fault;
}

char *
lb_image_to_hex (const LbImage *image)
{
  GString *text = g_string_new (NULL);

  for (guint address = 0; address < image->size; address += HEX_ROW) {
    guint count = MIN (HEX_ROW, image->size - address);
    guint8 sum = count + (address >> 8) + address;

    g_string_append_printf (text, ":%02X%04X00", count, address);
    for (guint i = 0; i < count; i++) {
      g_string_append_printf (text, "%02X", image->bytes[address + i]);
      sum += image->bytes[address + i];
    }
    g_string_append_printf (text, "%02X\n", (guint8) -sum);
  }
  g_string_append (text, ":00000001FF\n");
  return g_string_free (text, FALSE);
}
