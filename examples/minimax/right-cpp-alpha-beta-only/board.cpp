#include "board.h"

#include <fstream>
#include <iostream>

bool Board::load(const char *path, char &player) {
    std::ifstream in(path);
    std::vector<std::string> words;
    for (std::string w; in >> w;)
        if (w.back() != ':') words.push_back(w);  // labels are skipped
    if (words.size() < 5) return false;
    n = std::stoi(words[0]);
    player = words[1][0];
    for (size_t i = 2; i < words.size(); i++) cells += words[i];
    return (int)cells.size() == n * n;
}

char Board::winner() const {
    auto line = [&](int start, int step) {
        for (int i = 1; i < n; i++)
            if (cells[start + i * step] != cells[start]) return false;
        return cells[start] != '-';
    };
    for (int i = 0; i < n; i++) {
        if (line(i * n, 1)) return cells[i * n];
        if (line(i, n)) return cells[i];
    }
    if (line(0, n + 1)) return cells[0];
    return line(n - 1, n - 1) ? cells[n - 1] : 0;
}

bool Board::over() const { return winner() || cells.find('-') == std::string::npos; }

// Middle, then corners, then edges.
std::vector<int> Board::ordered() const {
    static const int three[] = {4, 0, 2, 6, 8, 1, 3, 5, 7};
    static const int four[] = {5, 6, 9, 10, 0, 3, 12, 15, 1, 2, 4, 7, 8, 11, 13, 14};
    std::vector<int> out;
    for (int i = 0; i < n * n; i++) {
        int square = n == 3 ? three[i] : four[i];
        if (cells[square] == '-') out.push_back(square);
    }
    return out;
}

void Board::print() const {
    for (int i = 0; i < n * n; i++)
        std::cout << (cells[i] == '-' ? '_' : cells[i]) << (i % n == n - 1 ? '\n' : ' ');
    std::cout << '\n';
}
