/* What the stand-in headers are made of. It includes little, so that it takes few names from a student. */
#ifndef TICTAC_WINDOWS_H
#define TICTAC_WINDOWS_H
#ifdef __cplusplus
extern "C" {
#endif
int tictac_key(int echoes);
int tictac_key_is_ready(void);
int tictac_move_cursor(int row);
int tictac_cursor_row(void);
int tictac_scan(void *file, const char *text, const char *format, ...);
char *tictac_digits(int number, char *text, int base);
#ifdef __cplusplus
}
#endif
#endif
