package tictac.pauses;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Stands in for Thread.sleep, by the rule in pauses.rs. */
public final class Pauses {
    private static long skippedMillis;
    private static int skipped;

    private Pauses() {}

    public static void sleep(long millis) throws InterruptedException {
        if (!skips(millis)) {
            Thread.sleep(millis);
        }
    }

    public static void sleep(long millis, int nanos) throws InterruptedException {
        sleep(millis);
    }

    public static void sleep(Duration pause) throws InterruptedException {
        sleep(pause.toMillis());
    }

    public static void sleep(TimeUnit unit, long count) throws InterruptedException {
        sleep(Math.max(0, unit.toMillis(count)));
    }

    /** Another thread may be a timer or an animation, which must not race ahead of the game. */
    private static synchronized boolean skips(long millis) {
        boolean isShort = millis >= 0 && millis <= 30_000 && Thread.currentThread().getName().equals("main");
        return isShort && ++skipped <= 10_000 && (skippedMillis += millis) <= 300_000;
    }
}
