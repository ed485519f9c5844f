#ifndef BOARD_H
#define BOARD_H

#include <string>
#include <vector>

// The cells are stored row after row in one string.
struct Board {
    int n = 0;
    std::string cells;

    bool load(const char *path, char &player);
    char winner() const;             // 'X', 'O', or 0 for nobody
    bool over() const;
    std::vector<int> ordered() const;  // blanks, most promising first
    void print() const;
};

#endif
