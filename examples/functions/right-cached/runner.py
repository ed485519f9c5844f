import pygame

import tictactoe as ttt

pygame.init()
board = ttt.initial_state()
