' Stands in for Thread.Sleep, by the rule in pauses.rs.
Class TictacPauses
    Private Shared skippedMillis As Long, skipped As Long

    Public Shared Sub Sleep(pause As System.TimeSpan)
        Sleep(CInt(pause.TotalMilliseconds))
    End Sub

    Public Shared Sub Sleep(millis As Integer)
        If millis >= 0 AndAlso millis <= 30000 AndAlso System.Environment.CurrentManagedThreadId = 1 Then
            skipped += 1
            skippedMillis += millis
            If skipped <= 10000 AndAlso skippedMillis <= 300000 Then Return
        End If
        System.Threading.Thread.Sleep(millis)
    End Sub
End Class
