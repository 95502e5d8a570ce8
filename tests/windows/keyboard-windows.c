/* A keyboard layout for Wine, which has no such library. Without one, GTK knows no key.
 * It has the characters of ASCII, on the keys where Wine has them. */
#include <windows.h>

enum {
  SHIFT = 1,
  CONTROL = 2,
  ALT = 4,
  NO_LEVEL = 15,
  NO_CHARACTER = 0xf000
};

typedef struct {
  BYTE key, attributes;
  WCHAR characters[2];
} Key;

static Key keys[256];
static const BYTE modifier_keys[] = { VK_SHIFT, SHIFT, VK_CONTROL, CONTROL, VK_MENU, ALT, 0, 0 };

static const struct {
  const BYTE *keys;
  WORD most_bits;
  BYTE levels[4];
} modifiers = { modifier_keys, SHIFT | CONTROL, { 0, 1, NO_LEVEL, NO_LEVEL } };

static const struct {
  const Key *keys;
  BYTE levels, size;
} key_tables[2] = { { keys, 2, sizeof (Key) } };

static const DWORD no_dead_keys[2];
static const void *const layout[16] = { &modifiers, key_tables, no_dead_keys };

__declspec(dllexport) const void *KbdLayerDescriptor (void);

const void *
KbdLayerDescriptor (void)
{
  for (WCHAR character = L' '; character <= L'~'; character++) {
    SHORT found = VkKeyScanW (character);
    Key *key = keys;

    if (HIBYTE (found) > SHIFT)
      continue;
    while (key->key && key->key != LOBYTE (found))
      key++;
    if (!key->key)
      *key = (Key){ LOBYTE (found), 0, { NO_CHARACTER, NO_CHARACTER } };
    key->characters[HIBYTE (found)] = character;
  }
  return layout;
}
