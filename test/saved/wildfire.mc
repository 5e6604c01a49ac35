[M2] (life)
#R wildfire.model:P24,16
#G 7
#N wildfire
#C life: --seed 3
#C life: --set regrowth=0.01
#C life: --set lightning=0.001
#C life: | # Fire sweeps a forest from the left. It crosses only if trees cover over 59.3% of the ground.
#C life: | #
#C life: | # That threshold is site percolation, after Broadbent and Hammersley (1957). With regrowth=0.003
#C life: | # and lightning=1e-5 the forest burns and returns for ever, as in Drossel and Schwabl's (1992).
#C life: |
#C life: | let cover     = 0.62    # the share of the ground that has a tree
#C life: | let regrowth  = 0       # the chance that a tree grows on bare ground
#C life: | let lightning = 0       # the chance that a tree is struck
#C life: |
#C life: | neighbours von-neumann
#C life: | grid dead
#C life: |
#C life: | state   tree  forestgreen
#C life: | state   fire  #ff4000   # burns for one generation
#C life: | scenery ember #ffb000   # glows, but lights nothing
#C life: | scenery ash   dimgray
#C life: |
#C life: | start tree cover
#C life: | start fire at left
#C life: |
#C life: | tree       -> fire  if fire > 0
#C life: | tree       -> fire  with lightning
#C life: | fire       -> ember
#C life: | ember      -> ash   with 0.15
#C life: | empty, ash -> tree  with regrowth
1 0 0 4 0
1 0 0 1 1
2 0 0 1 2
3 0 0 0 3
1 0 0 0 1
1 0 0 1 0
2 0 0 5 6
2 0 0 5 2
3 0 0 7 8
1 4 3 3 3
1 0 0 4 3
1 4 0 4 3
1 3 3 3 3
2 10 11 12 13
1 3 4 4 4
1 4 4 3 0
1 4 3 3 4
1 3 3 4 4
2 15 16 17 18
3 0 14 0 19
1 0 1 3 0
1 1 1 1 1
1 3 0 4 3
1 0 1 2 1
2 21 22 23 24
1 0 1 1 0
1 0 1 0 0
2 22 26 27 22
1 0 2 4 3
1 4 3 0 3
1 0 0 2 1
2 29 0 30 31
1 1 0 1 1
1 0 1 1 1
2 26 33 22 34
3 25 28 32 35
4 4 9 20 36
2 0 0 0 2
3 0 0 38 38
2 0 0 0 6
3 0 0 40 0
1 1 1 0 1
1 1 1 0 0
2 5 34 42 43
1 1 1 1 0
2 22 34 45 45
1 1 0 1 0
2 47 22 45 45
1 1 2 0 3
2 22 42 33 49
3 44 46 48 50
2 22 43 45 45
1 0 1 0 1
1 3 0 3 3
1 3 0 3 4
2 24 53 54 55
3 52 0 56 0
4 39 41 51 57
1 4 4 3 4
1 3 3 3 0
1 0 3 0 3
2 16 59 60 61
1 4 0 4 0
1 2 3 0 0
1 3 0 0 0
2 63 64 65 27
3 0 62 0 66
1 4 3 0 0
1 3 2 2 1
2 68 69 69 34
1 1 0 0 1
2 42 33 33 71
1 2 1 1 1
2 73 22 27 43
2 27 71 43 43
3 70 72 74 75
4 67 76 0 0
2 71 71 47 34
2 47 2 33 42
2 47 42 27 43
2 33 34 27 0
3 78 79 80 81
1 0 3 0 0
1 1 2 1 1
1 3 2 2 0
2 83 13 84 85
2 27 22 0 27
3 86 0 87 0
4 82 88 0 0
5 37 58 77 89
