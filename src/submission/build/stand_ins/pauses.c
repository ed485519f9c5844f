/* Stands in for the C library's sleeps, by the rule in pauses.rs. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int nanosleep(const struct timespec *pause, struct timespec *left) {
    static double skipped_seconds;
    static int skipped;
    double seconds = pause->tv_sec + pause->tv_nsec / 1e9;
    /* Another thread may be a timer or an animation, which must not race ahead of the game. */
    int is_short = seconds >= 0 && seconds <= 30 && syscall(SYS_gettid) == getpid();
    if (is_short && ++skipped <= 10000 && (skipped_seconds += seconds) <= 300) {
        return 0;
    }
    return syscall(SYS_nanosleep, pause, left);
}

int usleep(useconds_t micros) {
    struct timespec pause = {micros / 1000000, micros % 1000000 * 1000L};
    return nanosleep(&pause, NULL);
}

unsigned sleep(unsigned seconds) {
    struct timespec pause = {seconds, 0}, left = {0, 0};
    return nanosleep(&pause, &left) == 0 ? 0 : left.tv_sec;
}

static time_t last_reading = -1;

time_t time(time_t *copy) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    if (copy) {
        *copy = now.tv_sec;
    }
    return last_reading = now.tv_sec;
}

/* A seed from the clock is the same for a whole second, which would hold up a program that seeds at each try, and give
   one game in every case. It cannot count on those numbers, as it can on those of a seed that it repeats itself. */
void srand(unsigned seed) {
    static unsigned clock_seed, stand_in;
    if (last_reading != -1 && seed == (unsigned)last_reading) {
        struct timespec now;
        clock_gettime(CLOCK_REALTIME, &now);
        clock_seed = seed;
        stand_in = seed ^ (unsigned)now.tv_nsec;
    }
    last_reading = -1;
    srandom(seed == clock_seed ? stand_in : seed);
}
