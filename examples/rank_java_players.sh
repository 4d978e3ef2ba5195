#!/usr/bin/env bash
# Ranks every Java MNKPlayer in some folders of compiled classes, by the course's points.
# It needs a JDK of version 17 or later, and plyline-referee on PATH. Run it again to resume.
set -euo pipefail

usage() {
  cat <<END
usage: ${0##*/} [-b "M,N,K ..."] [-t SECONDS] [-o NAME] FOLDER... [-- MATCH FLAGS...]
  -b  the boards [default: "$boards"]
  -t  whole seconds for a move [default: $seconds]
  -o  writes NAME.jsonl, NAME.csv, NAME.html and NAME.adapter/ [default: $out]
END
  exit "$1"
}

boards="3,3,3 4,4,3 5,5,4 7,7,5" seconds=10 out=class
while getopts b:t:o:h flag; do
  case $flag in
    b) boards=$OPTARG ;;
    t) seconds=$OPTARG ;;
    o) out=$OPTARG ;;
    h) usage 0 ;;
    *) usage 2 >&2 ;;
  esac
done
shift $((OPTIND - 1))
folders=()
while (($#)) && [[ $1 != -- ]]; do
  folders+=("${1%/}")
  shift
done
if ((${#folders[@]} == 0)) || [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
  usage 2 >&2
fi

# Run from its source, the adapter would be compiled at every start, in its entry's memory.
javac -d "$out.adapter" "$(dirname "$0")/MnkPlayerAdapter.java"
adapter=(-cp "$out.adapter" MnkPlayerAdapter)
flags=() samples=" "
for folder in "${folders[@]}"; do
  players=$(java "${adapter[@]}" "$folder") || players=
  # An entry with no player still gets its row, as one that cannot start.
  for player in ${players:-NoPlayer}; do
    name=${player##*.}
    if [[ $name == RandomPlayer || $name == QuasiRandomPlayer ]]; then
      # Every entry may hold the course's sample players, which enter once.
      [[ $samples != *" $name "* ]] || continue
      samples+="$name "
    elif ((${#folders[@]} > 1)); then
      name=$folder/$name
    fi
    flags+=(--engine "name=$name" cmd=java "${adapter[@]/#/arg=}" "arg=$folder" "arg=$player")
  done
done
for board in $boards; do
  flags+=(--game "mnk:$board")
done

status=0
plyline-referee match "${flags[@]}" --rounds 1 --out "$out.jsonl" \
  --each "st=$seconds" "option.Timeout=$seconds" timemargin=250 "${@:2}" || status=$?
((status <= 1)) || exit "$status"
echo
plyline-referee report "$out.jsonl" --csv "$out.csv" --html "$out.html" \
  --points p1win=2 p2win=3 draw=1 forfeit=2
exit "$status"
