node -1 0 old track normal 100 1.435 0.15 25 20 0 flat vis
rail_screw_used1 6 1435mm/tpbps-new2 0.2 0.5 1.1
0 0.2 300 0  0 0 0  0 0 0  0 0.2 400 0  0
uneven 12;8 endtrack //graded 1100 2680
node -1 0 last track normal 100 1.435 0.15 25 20 0 flat vis
rail_screw_used1 6 1435mm/tpbps-new2 0.2 0.5 1.1
0 0.2 400 0  0 0 0  0 0 0  0 0.2 500 0  0
velocity 1120 uneven 20.6;22.5;18.6 endtrack //graded 1100 b2c2
