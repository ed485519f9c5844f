// Stands in for Thread.Sleep and Task.Delay, by the rule in pauses.rs.
static class TictacPauses
{
    static long skippedMillis, skipped;

    static int Left(int millis)
    {
        bool isShort = millis >= 0 && millis <= 30000 && System.Environment.CurrentManagedThreadId == 1;
        return isShort && ++skipped <= 10000 && (skippedMillis += millis) <= 300000 ? 0 : millis;
    }

    public static void Sleep(System.TimeSpan pause) { Sleep((int)pause.TotalMilliseconds); }

    public static void Sleep(int millis) { System.Threading.Thread.Sleep(Left(millis)); }

    public static System.Threading.Tasks.Task Delay(System.TimeSpan pause) { return Delay((int)pause.TotalMilliseconds); }

    public static System.Threading.Tasks.Task Delay(int millis) { return System.Threading.Tasks.Task.Delay(Left(millis)); }
}
