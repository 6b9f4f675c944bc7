node -1 0 old track normal 100 1.435 0.15 25 20 0 flat vis
rail_screw_used1 6 1435mm/tpbps-new2 0.2 0.5 1.1
0 0.2 300 0  0 0 0  0 0 0  0 0.2 400 0  0
uneven 21.5;26.9;19.4 endtrack //graded 3984 c8dc
node -1 0 last track normal 100 1.435 0.15 25 20 0 flat vis
rail_screw_used1 6 1435mm/tpbps-new2 0.2 0.5 1.1
0 0.2 400 0  0 0 0  0 0 0  0 0.2 500 0  0
velocity 1120 uneven 21.6;27.0;19.5 endtrack //graded 3984 cf1d
