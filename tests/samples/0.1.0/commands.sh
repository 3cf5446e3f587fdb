#!/bin/sh
# The command lines in the manual's pages that need no second terminal. The sweep has a smaller grid.
set -eu
samples=$(dirname "$0")

frazil run --headless --model "$samples/../assets/clownfish.obj" - <<END
scene ocean
END

printf 'scene dla\n' >autorun.txt
frazil image --add autorun.txt
printf 'pause\nscene snow\nshot my flake\n' | frazil run --headless --image frazil.img
frazil image --list --extract "my flake.bmp"

frazil run --headless --trace click.vcd - <<END
pause
@trace on
@nudge 5 0
@trace off
END

printf 'pause\nscene snow\nstep 1641\ndump\n' | frazil run --headless >flake.csv
frazil svg flake.csv --size 150 --kerf 0.15 --min-hole 4 -o flake.svg

frazil sweep "$samples/sweep.txt" --until paused=true --vary beta=0.8,0.95 --vary gamma=0.05
