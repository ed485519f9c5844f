# Student G - prints the tree one level at a time, every node has a number and names its parent
import sys
import itertools

INF = float('inf')
tokens = [ln.split()[-1] for ln in open(sys.argv[1]) if ln.split()]
size, AI = int(tokens[0]), tokens[1]
HUMAN = {'X': 'O', 'O': 'X'}[AI]
grid = [list(t) for t in tokens[2:]]
SQUARES = list(itertools.product(range(size), repeat=2))


def wins(p):
    k = range(size)
    return (any(all(grid[i][j] == p for j in k) or all(grid[j][i] == p for j in k) for i in k)
            or all(grid[j][j] == p for j in k) or all(grid[j][-1 - j] == p for j in k))


def empty():
    return [(r, c) for r, c in SQUARES if grid[r][c] == '-']


def done():
    return wins('X') or wins('O') or not empty()


def wins_at(m, p):
    grid[m[0]][m[1]] = p
    w = wins(p)
    grid[m[0]][m[1]] = '-'
    return w


def expand(table, parent, level, lo, hi):
    ''' Adds this position and its descendants to table. A win is worth 1 + the squares left. '''
    rec = dict(id=len(table), parent=parent, level=level, skipped=[], state='|'.join(map(''.join, grid)))
    table.append(rec)
    p, q = (HUMAN, AI) if level % 2 else (AI, HUMAN)
    if done():
        rec['v'] = (wins(AI) - wins(HUMAN)) * (1 + len(empty()))
    else:
        rec['v'] = -INF if p == AI else INF
        moves = empty()
        if prune:  # winning moves, then blocks, then the rest
            moves.sort(key=lambda m: (not wins_at(m, p), not wins_at(m, q)))
        for r, c in moves:
            if prune and lo >= hi:
                rec['skipped'].append('(%d,%d)' % (r + 1, c + 1))
                continue
            grid[r][c] = p
            v = expand(table, rec['id'], level + 1, lo, hi)['v']
            grid[r][c] = '-'
            if (p == AI and v > rec['v']) or (p == HUMAN and v < rec['v']):
                rec['v'], rec['best'] = v, (r, c)
            lo, hi = (max(lo, v), hi) if p == AI else (lo, min(hi, v))
    rec['window'] = lo, hi
    return rec


def ai_turn():
    table = []
    r, c = expand(table, None, 0, -INF, INF)['best']
    for level, group in itertools.groupby(sorted(table, key=lambda x: x['level']), lambda x: x['level']):
        print('=== Level {} ({}) ==='.format(level, 'MIN' if level % 2 else 'MAX'))
        for x in group:
            s = 'Node #{} ({})  {}  utility = {}'.format(x['id'], 'child of #%d' % x['parent'] if level else 'root', x['state'], x['v'])
            if prune:
                s += '  alpha = {}, beta = {}'.format(*x['window'])
            if x['skipped']:
                s += '  ** PRUNED moves: ' + ' '.join(x['skipped'])
            print(s)
    print('Nodes generated:', len(table))
    print('AI move -> row', r + 1, 'col', c + 1)
    grid[r][c] = AI


def number(what):
    while True:
        s = input('{} [1-{}]? '.format(what, size)).strip()
        if s in [str(i + 1) for i in range(size)]:
            return int(s) - 1
        print('Please type a number in range.')


def human_turn():
    while True:
        r, c = number('Row'), number('Column')
        if grid[r][c] == '-':
            grid[r][c] = HUMAN
            return
        print('Occupied, choose another.')


choice = ''
while choice not in ('1', '2'):
    choice = input('Select algorithm:\n  1) Minimax\n  2) Alpha-beta pruning\nChoice: ').strip()
prune = choice == '2'
for step in itertools.cycle([ai_turn, human_turn]):
    print('Board:')
    for row in grid:
        print(row)
    if done():
        break
    step()
print('GAME OVER:', 'AI wins' if wins(AI) else 'Human wins' if wins(HUMAN) else 'Draw')
