// Stands in for Thread.Sleep, by the rule in pauses.rs.
static class TictacPauses
{
    static long skippedMillis, skipped;

    public static void Sleep(System.TimeSpan pause) { Sleep((int)pause.TotalMilliseconds); }

    public static void Sleep(int millis)
    {
        bool isShort = millis >= 0 && millis <= 30000 && System.Environment.CurrentManagedThreadId == 1;
        if (!isShort || ++skipped > 10000 || (skippedMillis += millis) > 300000) System.Threading.Thread.Sleep(millis);
    }
}
