image: speed.pgm
mode: raw
resolution: 1.0
origin: [1.5, 0.0, 0]
negate: 0
occupied_thresh: 1.0
free_thresh: 0.0
