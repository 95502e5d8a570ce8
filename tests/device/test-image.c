/* Firmware files. The records are written by hand from Intel's specification of the format, and the
 * whole images come from avr-gcc and avr-objcopy. */
#include <gio/gio.h>

#include "support/image.h"
#include "support/paths.h"
#include "tests/support/testing.h"

#define DATA ":020010000C944E"
#define END ":00000001FF"
#define BOOTLOADERS "/usr/share/arduino/hardware/arduino/avr/bootloaders"

static gboolean
read_text (LbImage *image, const char *text, GError **error)
{
  g_autofree char *path = g_build_filename (g_get_user_cache_dir (), "image.hex", NULL);

  g_mkdir_with_parents (g_get_user_cache_dir (), 0700);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
  lb_image_erase (image);
  return lb_image_add_file (image, path, LB_CHIP_NANO, error);
}

static void
test_spellings (void)
{
  const char *texts[] = {
    DATA "\n" END "\n",
    DATA "\r\n" END "\r\n\x1a",
    DATA "\r" END,
    "\xef\xbb\xbf\n  :020010000c944e \n\n" END,
    ":020000040000FA\n" DATA "\n:040000030000780081\n" END,
    ":020000020001FB\n:020000000C945E\n" END,
  };
  g_autofree LbImage *image = g_new (LbImage, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    g_assert_true (read_text (image, texts[i], NULL));
    g_assert_cmpuint (image->size, ==, 0x12);
    g_assert_cmpmem (image->bytes + 0x0f, 4, "\xff\x0c\x94\xff", 4);
  }
}

static void
test_refusals (void)
{
  const char *cases[][2] = {
    { "", "is empty" },
    { "void setup () {}\n", "neither Intel HEX nor ELF" },
    { DATA "\n", "end is missing" },
    { DATA "\r\n:020010000C944F\r\n" END, "Line 2 is damaged" },
    { DATA "\n:020010000C\n" END, "Line 2 is damaged" },
    { ":027FFF000C94E0\n" END, "Line 1 lies beyond" },
    { ":020000040001F9\n" DATA "\n" END, "Line 2 lies beyond" },
    { DATA "\n" END "\n" DATA "\n" END, "Line 3 begins a second image" },
    { DATA "\n:00000006FA\n" END, "Line 2 is damaged" },
    { "\177ELF", "damaged, or was built for another chip" },
  };
  g_autofree LbImage *image = g_new (LbImage, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_false (read_text (image, cases[i][0], &error));
    lb_assert_contains (error->message, "image.hex");
    lb_assert_contains (error->message, cases[i][1]);
  }
  g_assert_false (lb_image_add_file (image, g_get_user_cache_dir (), LB_CHIP_NANO, NULL));
}

/* The Arduino IDE's .with_bootloader.hex: the sketch without its last line, then the bootloader. */
static void
test_with_bootloader (gconstpointer name)
{
  g_autofree char *path = g_build_filename (BOOTLOADERS, name, NULL);
  g_autofree char *bootloader = NULL, *text = NULL;
  g_autofree LbImage *image = g_new (LbImage, 1);

  if (!g_file_get_contents (path, &bootloader, NULL, NULL)) {
    g_test_skip ("needs arduino-core-avr");
    return;
  }
  text = g_strconcat (":040000000C94FFFF5E\n", bootloader, NULL);
  g_assert_true (read_text (image, text, NULL));
  g_assert_cmpmem (image->bytes, image->size, "\x0c\x94\xff\xff", 4);
}

static void
test_like_objcopy (void)
{
  g_autofree char *elf = lb_paths_find_firmware ("cell.elf");
  g_autofree char *hex = lb_paths_find_firmware ("cell.hex");
  g_autofree LbImage *from_elf = g_new (LbImage, 1), *from_hex = g_new (LbImage, 1);
  g_autofree char *theirs = NULL, *ours = NULL;
  g_auto (GStrv) their_lines = NULL, our_lines = NULL;

  if (!elf || !hex) {
    g_test_skip ("needs the firmware");
    return;
  }
  lb_image_erase (from_elf);
  g_assert_true (lb_image_add_file (from_elf, elf, LB_CHIP_NANO, NULL));
  g_assert_true (g_file_get_contents (hex, &theirs, NULL, NULL));
  g_assert_true (read_text (from_hex, theirs, NULL));
  g_assert_cmpmem (from_elf->bytes, from_elf->size, from_hex->bytes, from_hex->size);

  /* Later lines may differ, as avr-objcopy begins a new one for the data. */
  ours = lb_image_to_hex (from_elf);
  our_lines = g_strsplit (ours, "\n", -1);
  their_lines = g_strsplit (theirs, "\r\n", -1);
  for (int i = 0; i < 50; i++)
    g_assert_cmpstr (our_lines[i], ==, their_lines[i]);
}

int
main (int argc, char **argv)
{
  lb_test_init (&argc, &argv);
  g_test_add_func ("/image/spellings", test_spellings);
  g_test_add_func ("/image/refusals", test_refusals);
  g_test_add_data_func ("/image/with-old-bootloader", "atmega/ATmegaBOOT_168_atmega328.hex",
                        test_with_bootloader);
  g_test_add_data_func ("/image/with-optiboot", "optiboot/optiboot_atmega328.hex",
                        test_with_bootloader);
  g_test_add_func ("/image/like-objcopy", test_like_objcopy);
  return g_test_run ();
}
