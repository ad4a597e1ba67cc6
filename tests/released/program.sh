#!/bin/sh
# Every command, option and key of gridtour 0.1.0. Never edit this file.
# Run it in a copy of files/, with gridtour on PATH.
set -eu

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

same() { [ "$1" = "$2" ] || fail "expected '$1', but found '$2'"; }

# Runs gridtour, which must exit with the first argument. What it prints is left in `out`.
exits() {
  wanted=$1 code=0
  shift
  gridtour "$@" >out || code=$?
  [ "$code" = "$wanted" ] || fail "gridtour $* exits with $code, not $wanted"
}

# A key's value in each plan of a file, outside its routes.
value() { sed "s/\"routes\":.*//; s/.*\"$1\":\([^,}]*\).*/\1/" "$2" | paste -sd ' ' -; }
keys() { grep -o '"[a-z_]*":' "$1" | sort -u; }
unserved() { grep -o '"unserved":.*' "$1"; }
holds() { grep -qF -- "$1" "$2" || fail "$2 lacks $1"; }

# Solves a job, whose plan must cost the first argument and pass `check` under the same options.
costs() {
  cost=$1
  shift
  exits 0 solve "$@" --json
  mv out plan.json
  [ "$(value cost plan.json)" = "$cost" ] || fail "$* costs $(value cost plan.json), not $cost"
  exits 0 check "$@" --plan plan.json
}

exits 0 --version
grep -Eq '^gridtour [0-9]+\.[0-9]+\.[0-9]+' out || fail "--version"
exits 0 --help
for command in solve check puzzle; do exits 0 $command --help; done

# Stored jobs give what they gave, and stored plans stay valid.
for name in corridor fleet orders points robot unserved infeasible; do
  [ $name = infeasible ] && expected=1 || expected=0
  exits $expected solve jobs/$name.json -o $name.plan.json --output $name.stops.csv
  for key in version status cost; do
    same "$(value $key plans/$name.json)" "$(value $key $name.plan.json)"
  done
  same "$(keys plans/$name.json)" "$(keys $name.plan.json)"
  same "$(unserved plans/$name.json)" "$(unserved $name.plan.json)"
  same "$(head -n 1 plans/$name.csv)" "$(head -n 1 $name.stops.csv)"
  exits 0 check jobs/$name.json --plan plans/$name.json
done
# This job has only one best plan.
cmp plans/corridor.json corridor.plan.json
cmp plans/corridor.csv corridor.stops.csv

# Input
costs 7 floor.txt
costs 6 level.csv --wall 1 --wall 7 --start 0,0 --target 2,0
costs 5 arena.map --moves four --start 0,0 --target 3,0
costs 4 drawing.pgm --start 0,0 --target 2,0
costs 4 room.yaml --moves four --start -0.75,1.25 --target 1.25,1.25
costs 14 square.tsp
costs 9 matrix.tsp
costs 16 trips.vrp
costs 7 --targets points.csv
for pair in text:floor.txt job:jobs/corridor.json movingai:arena.map tsplib:square.tsp \
  layout:layout.csv ros:room.yaml image:drawing.pgm; do
  cp "${pair#*:}" unnamed
  exits 0 solve unnamed --format "${pair%:*}"
done
exits 0 solve - --format tiles --wall 1 --target 0,0 <level.csv
exits 0 solve - --json <floor.txt
same 7 "$(value cost out)"
costs 5 floor.txt --targets western.csv --encoding windows-1252
holds '"name":"Café"' plan.json
costs 5 floor.txt --targets western.csv --targets-encoding windows-1252
costs 3 --targets points.csv --column x=y --column y=x --column z=z --metric chebyshev --cell-size 0.5
costs '5 7' layout.csv --targets picks.csv --column location=Bin --column name=Item \
  --column load=Qty --group-by Order
same '"7" "8"' "$(value group plan.json)"

# Stops and agents
costs 12 floor.txt --end start
costs 7 floor.txt --end=anywhere
costs 9 floor.txt --end 3,2
costs 5 floor.txt --start 3,0
costs 5 layout.csv --start START --end END --target A1
costs 14 floor.txt --depot 0,0 --capacity 1
costs 6 --start 0,0 --target 1,0 --target 5,0 --depot 0,0 --depot 6,0
costs 7 floor.txt --agents 2 --objective total
costs 5 floor.txt --agents 2 --objective longest
costs 1 floor.txt --target 2,0 --beside
echo 'S.#' >dead_end.txt
costs 1 dead_end.txt --target 2,0 --snap 1
costs 2 floor.txt --target 2,0 --target 0,2 --allow-unserved
holds '"reason":"on a wall"' plan.json
exits 1 solve jobs/unserved.json --allow-unserved=false

# Travel
costs 3 floor.txt --moves four --target 1,2
costs 2 floor.txt --moves eight --target 0,2
costs 4 floor.txt --moves king --target 3,0
costs 3 floor.txt --moves king --target 3,0 --cut-corners
costs 2 floor.txt --moves diagonal-only --target 2,2
costs 1 floor.txt --moves knight --target 1,2
costs 7 --targets points.csv --metric euclidean
costs 11 --targets points.csv --metric manhattan
costs 6 --targets points.csv --metric chebyshev
exits 1 solve floor.txt --clearance 1
costs 4 jobs/robot.json --target 1.25,1.25 --unknown wall
costs 3 jobs/robot.json --target 1.25,1.25 --unknown floor
costs 14 floor.txt --cell-size 2 --speed 4
holds '"seconds":3.5' plan.json

# Search
costs 7 floor.txt --strategy auto --seed 3 --threads 2
costs 7 floor.txt --strategy exact --time-limit 60
same '"optimal" 7' "$(value status plan.json) $(value lower_bound plan.json)"
costs 7 floor.txt --strategy nearest
costs 10 floor.txt --strategy given
costs 7 floor.txt --compare
holds '"baselines":{"given":10,"nearest":7}' plan.json
costs 8 jobs/corridor.json --compare=false
same 0 "$(grep -c baselines plan.json)"

# Output
costs 2 floor.txt --target 0,2 --path cells
holds '"path":[[0,0],[0,1],[0,2]]' plan.json
costs 2 floor.txt --target 0,2 --path corners
holds '"path":[[0,0],[0,2]]' plan.json
costs 2 floor.txt --target 0,2 --path none
same 0 "$(grep -c '"path"' plan.json)"
exits 0 solve floor.txt -o plan.svg -o plan.html
[ -s out ] || fail "there is no report"
holds '<svg' plan.svg
holds '<html' plan.html

# Puzzles
exits 0 puzzle battlefield battlefield.txt
same 4 "$(cat out)"
exits 0 puzzle eighty-six <eighty-six.txt
same 'Undertaker 7' "$(paste -sd ' ' out)"
echo '2  2 1  0 0' | exits 0 puzzle eighty-six
same Shorei "$(cat out)"
exits 0 puzzle squirrel squirrel.txt --json --path none -o nuts.csv
same 12 "$(value cost out)"
holds group,agent,stop,kind,target,name,x,y,load,cost_so_far nuts.csv

# Exit codes
exits 1 check floor.txt --plan plans/corridor.json
exits 2 solve absent.txt
exits 2 solve floor.txt --no-such-option
exits 2 solve floor.txt -o plan.unknown
exits 2 solve jobs/corridor.json -o jobs/corridor.json
echo '{"no_such_key": 1}' | exits 2 solve - --format job
