/* Keys are read from ordinary input. */
#ifndef TICTAC_CONIO_H
#define TICTAC_CONIO_H
#include <stdio.h>

#include "tictac_windows.h"

static __inline__ int _getch(void) { return tictac_key(0); }
static __inline__ int getch(void) { return tictac_key(0); }
static __inline__ int _getche(void) { return tictac_key(1); }
static __inline__ int getche(void) { return tictac_key(1); }
static __inline__ int _kbhit(void) { return tictac_key_is_ready(); }
static __inline__ int kbhit(void) { return tictac_key_is_ready(); }
static __inline__ int _putch(int character) { return putchar(character); }
static __inline__ int putch(int character) { return putchar(character); }
#define _cprintf printf
#define cprintf printf
#endif
