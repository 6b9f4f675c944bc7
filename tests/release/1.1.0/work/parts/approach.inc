node -1 0 approach track normal 100 1.435 0.15 25 20 0 flat vis
rail_screw_used1 6 1435mm/tpbps-new2 0.2 0.5 1.1
0 0.2 200.3 0  0 0 0  0 0 0  0 0.2 300 0  0
event1 gone
uneven 6.1;7.7;5.5 endtrack
