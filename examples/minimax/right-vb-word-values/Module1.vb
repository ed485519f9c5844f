' Tic-tac-toe using minimax
' Student M
Imports System
Imports System.Collections.Generic
Imports System.IO

Module Module1
    Dim Size As Integer
    Dim Grid(3, 3) As Char
    Dim Computer, Human As Char
    Dim BestRow, BestCol As Integer
    ReadOnly Outcome() As String = {"LOSS", "DRAW", "WIN"}

    Function HasLine(p As Char) As Boolean
        Dim diag1 = True, diag2 = True
        For i = 0 To Size - 1
            Dim across = True, down = True
            For j = 0 To Size - 1
                If Grid(i, j) <> p Then across = False
                If Grid(j, i) <> p Then down = False
            Next
            If across OrElse down Then Return True
            If Grid(i, i) <> p Then diag1 = False
            If Grid(i, Size - 1 - i) <> p Then diag2 = False
        Next
        Return diag1 OrElse diag2
    End Function

    Function GameOver() As Boolean
        If HasLine(Computer) OrElse HasLine(Human) Then Return True
        For Each cell As Char In Grid
            If cell = "-"c Then Return False
        Next
        Return True
    End Function

    ' Returns 2, 1 or 0 for a computer win, draw or loss, and adds the nodes to tree.
    Function Minimax(depth As Integer, label As String, tree As List(Of String)) As Integer
        Dim place = tree.Count
        tree.Add("")
        Dim myTurn = (depth Mod 2 = 0)
        Dim best = If(myTurn, -1, 3)
        If GameOver() Then
            best = If(HasLine(Computer), 2, If(HasLine(Human), 0, 1))
        Else
            For r = 0 To Size - 1
                For c = 0 To Size - 1
                    If Grid(r, c) <> "-"c Then Continue For
                    Grid(r, c) = If(myTurn, Computer, Human)
                    Dim value = Minimax(depth + 1, String.Format("{0} in ({1}, {2})", Grid(r, c), r + 1, c + 1), tree)
                    Grid(r, c) = "-"c
                    If (myTurn AndAlso value > best) OrElse (Not myTurn AndAlso value < best) Then
                        best = value
                        If depth = 0 Then
                            BestRow = r
                            BestCol = c
                        End If
                    End If
                Next
            Next
        End If
        tree(place) = New String(">"c, depth + 1) & " " & label & " = " & Outcome(best)
        Return best
    End Function

    Sub ShowBoard()
        Console.WriteLine()
        For r = 0 To Size - 1
            For c = 0 To Size - 1
                Console.Write(" " & Grid(r, c))
            Next
            Console.WriteLine()
        Next
        Console.WriteLine()
    End Sub

    ' Anything that is not a number comes back as 0, which is off the board.
    Function AskNumber(prompt As String) As Integer
        Console.Write(prompt)
        Dim text = Console.ReadLine()
        If text Is Nothing Then Environment.Exit(0)
        Dim number As Integer
        Return If(Integer.TryParse(text, number), number, 0)
    End Function

    Sub HumanMove()
        Do
            Dim r = AskNumber("Row? ")
            Dim c = AskNumber("Column? ")
            If r >= 1 AndAlso r <= Size AndAlso c >= 1 AndAlso c <= Size AndAlso Grid(r - 1, c - 1) = "-"c Then
                Grid(r - 1, c - 1) = Human
                Return
            End If
            Console.WriteLine("You cannot go there. Try again.")
        Loop
    End Sub

    Sub Main(args As String())
        Dim words = File.ReadAllText(args(0)).Split(New Char() {}, StringSplitOptions.RemoveEmptyEntries)
        Size = Integer.Parse(words(0))
        Computer = words(1)(0)
        Human = If(Computer = "X"c, "O"c, "X"c)
        For r = 0 To Size - 1
            For c = 0 To Size - 1
                Grid(r, c) = words(2 + r)(c)
            Next
        Next

        ShowBoard()
        Do Until GameOver()
            Dim tree As New List(Of String)
            Minimax(0, "Now", tree)
            Console.WriteLine(String.Join(Environment.NewLine, tree))
            Grid(BestRow, BestCol) = Computer
            Console.WriteLine("The computer goes in row {0}, column {1}.", BestRow + 1, BestCol + 1)
            ShowBoard()
            If GameOver() Then Exit Do
            HumanMove()
            ShowBoard()
        Loop
        Console.WriteLine(If(HasLine(Computer), "You lose.", If(HasLine(Human), "You win.", "It is a draw.")))
    End Sub
End Module
