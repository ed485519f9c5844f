using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace TicTacToe
{
    /// <summary>A position and whose turn it is. Never changed once made.</summary>
    class State
    {
        public int Size;
        public char Turn;
        public string Cells;

        /// <summary>Reads a file. Anything up to a colon is a label and is dropped.</summary>
        public static State Load(string path)
        {
            var lines = File.ReadAllLines(path)
                .Select(l => l.Split(':').Last().Trim()).Where(l => l != "").ToList();
            return new State { Size = int.Parse(lines[0]), Turn = lines[1][0], Cells = string.Concat(lines.Skip(2)) };
        }

        public State After(int square) => new State
        {
            Size = Size,
            Turn = Turn == 'X' ? 'O' : 'X',
            Cells = Cells.Remove(square, 1).Insert(square, Turn.ToString())
        };

        bool Line(char p, int start, int step)
        {
            for (int i = 0; i < Size; i++)
                if (Cells[start + i * step] != p) return false;
            return true;
        }

        public bool Won(char p) =>
            Line(p, 0, Size + 1) || Line(p, Size - 1, Size - 1) ||
            Enumerable.Range(0, Size).Any(i => Line(p, i * Size, 1) || Line(p, i, Size));

        public bool Over => Won('X') || Won('O') || !Cells.Contains("-");

        public IEnumerable<int> Free => Enumerable.Range(0, Cells.Length).Where(i => Cells[i] == '-');

        /// <summary>Row letter then column number, such as B3.</summary>
        public string Name(int square) => $"{(char)('A' + square / Size)}{square % Size + 1}";
    }
}
