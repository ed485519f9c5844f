' Stands in for Thread.Sleep and Task.Delay, by the rule in pauses.rs.
Class TictacPauses
    Private Shared skippedMillis As Long, skipped As Long

    Private Shared Function Left(millis As Integer) As Integer
        If millis < 0 OrElse millis > 30000 OrElse System.Environment.CurrentManagedThreadId <> 1 Then Return millis
        skipped += 1
        skippedMillis += millis
        Return If(skipped <= 10000 AndAlso skippedMillis <= 300000, 0, millis)
    End Function

    Public Shared Sub Sleep(pause As System.TimeSpan)
        Sleep(CInt(pause.TotalMilliseconds))
    End Sub

    Public Shared Sub Sleep(millis As Integer)
        System.Threading.Thread.Sleep(Left(millis))
    End Sub

    Public Shared Function Delay(pause As System.TimeSpan) As System.Threading.Tasks.Task
        Return Delay(CInt(pause.TotalMilliseconds))
    End Function

    Public Shared Function Delay(millis As Integer) As System.Threading.Tasks.Task
        Return System.Threading.Tasks.Task.Delay(Left(millis))
    End Function
End Class
