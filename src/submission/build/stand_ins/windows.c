/* The console of Windows, on ordinary input and output. It compiles as C and as C++. */
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "tictac_windows.h"

/* The next character if it has been typed already, and otherwise EOF. */
static int typed_already(void) {
    int flags = fcntl(0, F_GETFL), next;
    fcntl(0, F_SETFL, flags | O_NONBLOCK);
    next = getchar();
    fcntl(0, F_SETFL, flags);
    clearerr(stdin);
    return next;
}

/* The grader ends what it types with Enter, which is a key of its own only when nothing comes before it. On Windows
   keys pass the line buffer by, so an Enter that an earlier scanf left there stays there. */
int tictac_key(int echoes) {
    int key, next, left_over;
    fflush(stdout);
    key = typed_already();
    left_over = key == '\n';
    if (left_over || key == EOF) key = getchar();
    next = key == '\n' ? EOF : typed_already();
    if (next != EOF && next != '\n') ungetc(next, stdin);
    else if (left_over) ungetc('\n', stdin);
    if (echoes && key != EOF) putchar(key);
    return key == '\n' ? '\r' : key;
}

/* A program that keeps asking is waiting for a key, and is given one only once it is seen to wait. */
int tictac_key_is_ready(void) {
    static int misses;
    int next = typed_already();
    if (next != EOF) ungetc(next, stdin);
    misses = next != EOF && next != '\n' ? 0 : misses + 1;
    return misses == 0 || misses % 100 == 0;
}

static int cursor_row = -1;

/* Output is read as lines, so a move along a row is a gap and any other is a new line. */
int tictac_move_cursor(int row) {
    putchar(row == cursor_row ? ' ' : '\n');
    cursor_row = row;
    return 1;
}

int tictac_cursor_row(void) { return cursor_row < 0 ? 0 : cursor_row; }

/* The checked forms of scanf take a size after each place for characters, which the plain forms must not see. */
int tictac_scan(void *file, const char *text, const char *format, ...) {
    void *to[16] = {0};
    int count = 0;
    const char *at;
    va_list given;
    va_start(given, format);
    for (at = strchr(format, '%'); at && at[1] && count < 16; at = strchr(at + 1, '%')) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (!*at) break;
        if (is_stored) to[count++] = va_arg(given, void *);
        if (is_stored && strchr("cs[", *at)) (void)va_arg(given, unsigned);
    }
    va_end(given);
#define PLACES to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11], to[12], to[13], to[14], to[15]
    return text ? sscanf(text, format, PLACES) : fscanf((FILE *)file, format, PLACES);
}

char *tictac_digits(int number, char *text, int base) {
    unsigned rest = number < 0 && base == 10 ? 0u - (unsigned)number : (unsigned)number;
    char digits[40], *first = digits + sizeof digits - 1;
    *first = 0;
    do *--first = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % (unsigned)base];
    while (rest /= (unsigned)base);
    if (number < 0 && base == 10) *--first = '-';
    return strcpy(text, first);
}
