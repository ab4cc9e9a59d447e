/* A US keyboard layout for Wine, which has none. GTK 4.8 reads its tables from such a DLL, and
 * without them knows no shortcut. */
#include <windows.h>

static struct {
  BYTE key, bits;
} modifier_keys[] = {{VK_SHIFT, 1}, {VK_CONTROL, 2}, {VK_MENU, 4}, {0, 0}};

static struct {
  void *keys;
  WORD most_bits;
  BYTE levels[2];
} modifiers = {modifier_keys, 1, {0, 1}};

static struct Key {
  BYTE key, takes_caps_lock;
  WCHAR characters[2];
} keys[64];

static struct {
  void *keys;
  BYTE n_levels, size;
} tables[2] = {{keys, 2, sizeof *keys}};

static struct {
  void *modifiers, *tables, *rest[12];
} layout = {&modifiers, tables};

__declspec(dllexport) void *KbdLayerDescriptor(void);

void *
KbdLayerDescriptor(void)
{
  static const BYTE others[] = {0xBA, 0xBB, 0xBC, 0xBD, 0xBE, 0xBF,
                                0xC0, 0xDB, 0xDC, 0xDD, 0xDE, ' '};
  struct Key *next = keys;

  for (int i = 0; i < 26; i++)
    *next++ = (struct Key){'A' + i, TRUE, {'a' + i, 'A' + i}};
  for (int i = 0; i < 10; i++)
    *next++ = (struct Key){'0' + i, FALSE, {'0' + i, L")!@#$%^&*("[i]}};
  for (size_t i = 0; i < sizeof others; i++)
    *next++ = (struct Key){others[i], FALSE, {L";=,-./`[\\]' "[i], L":+<_>?~{|}\" "[i]}};
  return &layout;
}
