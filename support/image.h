/* The contents of a chip's flash, and its ELF and Intel HEX files. A plain value. */
#pragma once

#include <glib.h>

#define LB_FLASH_SIZE 32768
/* Where the Nano's old bootloader begins. Arduino keeps sketches below it with Optiboot too. */
#define LB_BOOTLOADER_START 0x7800
#define LB_OPTIBOOT_START 0x7e00

typedef enum {
  LB_CHIP_NANO, /* ATmega328P */
  LB_CHIP_TILE, /* ATmega88PA */
} LbChipKind;

typedef struct {
  guint8 bytes[LB_FLASH_SIZE];
  guint size;      /* up to the last byte that was given; gaps before it are erased flash */
  LbChipKind chip; /* as found when the image was last filled by one of the functions below */
} LbImage;

void lb_image_erase (LbImage *image);
/* Writes the file over what the image holds. After a failure, part of it may be there. Of a
 * sketch with a bootloader after it, as the Arduino IDE exports one, only the sketch is taken. An
 * image for another chip is refused. */
gboolean lb_image_add_file (LbImage *image, const char *path, LbChipKind chip, GError **error);
/* Replaces what the image holds. `size` is at most LB_FLASH_SIZE. */
void lb_image_set (LbImage *image, const guint8 *bytes, guint size);
LbChipKind lb_image_get_chip (const LbImage *image);
/* The first place where `wanted` stands within the image's first `size` bytes, or NULL. */
const guint8 *lb_image_find (const LbImage *image, gsize size, gconstpointer wanted, gsize length);
/* As Intel HEX. The caller frees the result. */
char *lb_image_to_hex (const LbImage *image);
