#!/usr/bin/env bash
# The adapter runs players of an interface shaped like the course's, and one command ranks them.
# It needs a JDK of version 17 or later, and plyline-referee on PATH.
set -euo pipefail
examples=$(cd "$(dirname "$0")/../examples" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

cat >MNKCell.java <<'END'
package course;

public class MNKCell {
    public enum State { P1, P2, FREE }
    public final int i, j;
    public final State state;
    public MNKCell(int i, int j, State state) { this.i = i; this.j = j; this.state = state; }
    public boolean equals(Object other) { return other.hashCode() == hashCode(); }
    public int hashCode() { return 100 * i + j; }
}
END
cat >MNKPlayer.java <<'END'
package course;

public interface MNKPlayer {
    void initPlayer(int m, int n, int k, boolean first, int seconds);
    MNKCell selectCell(MNKCell[] free, MNKCell[] marked);
}

/** Fills a column of its own from the top. It keeps its side in a static field, and chatters. */
class Steady implements MNKPlayer {
    static boolean first;
    int cells, turns;
    public void initPlayer(int m, int n, int k, boolean first, int seconds) {
        if (m != 3 || n != 28 || k != 3 || seconds != 60) throw new Error("wrong terms");
        Steady.first = first;
        cells = m * n;
        turns = 0;
    }
    public MNKCell selectCell(MNKCell[] free, MNKCell[] marked) {
        System.out.println("bestmove z9");
        if (marked.length != 2 * turns + (first ? 0 : 1) || free.length != cells - marked.length
                || marked.length > 0 && marked[0].state != MNKCell.State.P1) throw new Error("lost");
        return new MNKCell(turns++, first ? 27 : 0, MNKCell.State.FREE);
    }
}

class Flaky extends Steady {
    public MNKCell selectCell(MNKCell[] free, MNKCell[] marked) {
        return first ? free[free.length] : super.selectCell(free, marked);
    }
}
END
javac -d entry ./*.java
mkdir empty

status=0
"$examples/rank_java_players.sh" -b 3,28,3 -t 60 entry empty || status=$?
[[ $status == 1 ]]
grep -qF '"moves":["ab3","a3","ab2","a2","ab1"]' class.jsonl
grep -F '"termination":"abandoned"' class.jsonl | grep -q 'ArrayIndexOutOfBounds.*Flaky.selectCell'
# A win as the first player, and the opponent's error.
grep -q '^,entry/Steady,2,2,0,0,4.0,' class.csv
grep -q '^,empty/NoPlayer,0,' class.csv
