using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;

namespace TicTacToe
{
    // Student L
    class Program
    {
        class Node
        {
            public string Label;
            public int Square, Value;
            public List<Node> Children = new List<Node>();
        }

        static char computer;

        // Builds the full tree. Values are the computer's: 100, 0 or -100.
        static Node Minimax(State s, string label, int square)
        {
            var node = new Node { Label = label, Square = square };
            if (s.Over)
            {
                node.Value = s.Won(computer) ? 100 : s.Won('X') || s.Won('O') ? -100 : 0;
                return node;
            }
            foreach (int i in s.Free)
                node.Children.Add(Minimax(s.After(i), $"{s.Turn}->{s.Name(i)}", i));
            node.Value = s.Turn == computer ? node.Children.Max(c => c.Value) : node.Children.Min(c => c.Value);
            return node;
        }

        // A node's children go between braces.
        static void Write(Node node, string indent, StringBuilder text)
        {
            bool leaf = node.Children.Count == 0;
            text.AppendLine($"{indent}{node.Label} (score {node.Value}){(leaf ? "" : " {")}");
            foreach (var child in node.Children) Write(child, indent + "  ", text);
            if (!leaf) text.AppendLine(indent + "}");
        }

        static void Show(State s)
        {
            Console.WriteLine();
            Console.WriteLine("  " + string.Join(" ", Enumerable.Range(1, s.Size)));
            for (int r = 0; r < s.Size; r++)
                Console.WriteLine((char)('A' + r) + " " + string.Join("|", s.Cells.Substring(r * s.Size, s.Size).ToCharArray()));
        }

        static int Ask(State s)
        {
            while (true)
            {
                Console.Write("Your turn. Row letter and column number (e.g. A1): ");
                string answer = Console.ReadLine();
                if (answer == null) Environment.Exit(0);
                foreach (int i in s.Free)
                    if (s.Name(i) == answer.Trim().ToUpper()) return i;
                Console.WriteLine("That is not an open square.");
            }
        }

        static void Main(string[] args)
        {
            State s = State.Load(args[0]);
            computer = s.Turn;
            Show(s);
            while (!s.Over)
            {
                if (s.Turn == computer)
                {
                    Node root = Minimax(s, "Start", -1);
                    var text = new StringBuilder();
                    Write(root, "", text);
                    Console.Write(text);
                    int best = root.Children.First(c => c.Value == root.Value).Square;
                    Console.WriteLine("Computer picks " + s.Name(best));
                    s = s.After(best);
                }
                else
                {
                    s = s.After(Ask(s));
                }
                Show(s);
            }
            Console.WriteLine(s.Won('X') ? "X won the game." : s.Won('O') ? "O won the game." : "The game is drawn.");
        }
    }
}
