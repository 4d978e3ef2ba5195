import java.io.BufferedReader;
import java.io.File;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * Runs a compiled MNKPlayer, unchanged, as a UGI engine. It needs a JDK of version 17 or later:
 *
 * <pre>
 * java MnkPlayerAdapter.java CLASSPATH CLASS    plays
 * java MnkPlayerAdapter.java FOLDER             lists the players among its classes
 * </pre>
 *
 * The course's types are reached by reflection, so each entry may bring its own copy of them.
 */
public class MnkPlayerAdapter {
    private static final PrintStream REFEREE = System.out;
    private static final int USUAL_SECONDS = 10;

    private final String name;
    /** The first player and the second. */
    private final Seat[] seats;
    private Board board = Board.named("gomoku");
    private List<String> moves = List.of();
    /** The option Timeout. While it is 0, the time comes from `go movetime`. */
    private int timeout = 0;

    private MnkPlayerAdapter(String classPath, String name) throws Exception {
        this.name = name;
        seats = new Seat[] {new Seat(classPath, name, 0), new Seat(classPath, name, 1)};
    }

    public static void main(String[] arguments) {
        var commands = new BufferedReader(new InputStreamReader(System.in));
        // What a player prints or reads must not get into the conversation.
        System.setOut(System.err);
        System.setIn(InputStream.nullInputStream());
        int status = 0;
        try {
            switch (arguments.length) {
                case 1 -> listPlayers(Path.of(arguments[0]));
                case 2 -> new MnkPlayerAdapter(arguments[0], arguments[1]).serve(commands);
                default -> {
                    System.err.println("usage: java MnkPlayerAdapter.java CLASSPATH [CLASS]");
                    status = 2;
                }
            }
        } catch (InvocationTargetException thrown) {
            reportCrash(thrown.getCause());
            status = 1;
        } catch (Exception | LinkageError error) {
            System.err.println(error instanceof Refusal ? error.getMessage() : error);
            status = 1;
        }
        // A player's own threads would keep the process alive.
        Runtime.getRuntime().halt(status);
    }

    /** The referee keeps the last lines of stderr, so the trace must be short. */
    private static void reportCrash(Throwable cause) {
        System.err.println(cause);
        Arrays.stream(cause.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().contains(".reflect."))
                .limit(12)
                .forEach(frame -> System.err.println("  at " + frame));
    }

    private static void listPlayers(Path folder) throws Exception {
        ClassLoader loader = loaderOf(folder.toString());
        try (var files = Files.walk(folder)) {
            for (Path file : files.sorted().toList()) {
                String path = folder.relativize(file).toString().replace(File.separatorChar, '.');
                String name = path.replaceFirst("\\.class$", "");
                try {
                    if (!name.equals(path) && isPlayer(Class.forName(name, false, loader))) {
                        REFEREE.println(name);
                    }
                } catch (ClassNotFoundException | LinkageError error) {
                    System.err.println("warning: cannot load " + file + ": " + error);
                }
            }
        }
    }

    private static boolean isPlayer(Class<?> type) {
        return !Modifier.isAbstract(type.getModifiers()) && contractOf(type) != null;
    }

    /** The interface MNKPlayer, as `type` inherits it, or null. */
    private static Class<?> contractOf(Class<?> type) {
        if (type == null || type.isInterface() && type.getSimpleName().equals("MNKPlayer")) {
            return type;
        }
        Class<?> found = contractOf(type.getSuperclass());
        for (Class<?> parent : type.getInterfaces()) {
            found = found != null ? found : contractOf(parent);
        }
        return found;
    }

    private static ClassLoader loaderOf(String classPath) throws Exception {
        var places = new ArrayList<URL>();
        for (String place : classPath.split(File.pathSeparator)) {
            places.add(Path.of(place).toUri().toURL());
        }
        return new URLClassLoader(places.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }

    private void serve(BufferedReader commands) throws Exception {
        for (String line; (line = commands.readLine()) != null; ) {
            List<String> words = List.of(line.trim().toLowerCase(Locale.ROOT).split("\\s+"));
            switch (words.get(0)) {
                case "ugi" -> {
                    REFEREE.println("id name " + name);
                    REFEREE.println("option name Game type string default gomoku");
                    REFEREE.println("option name Timeout type spin default 0 min 0 max 86400");
                    REFEREE.println("ugiok");
                }
                case "isready" -> REFEREE.println("readyok");
                case "setoption" -> setOption(after(words, "name"), after(words, "value"));
                case "uginewgame" -> newGame();
                case "position" -> setPosition(words);
                case "go" -> REFEREE.println("bestmove " + move(after(words, "movetime")));
                case "query" -> REFEREE.println("response error");
                case "quit" -> {
                    return;
                }
                default -> {}
            }
        }
    }

    /** The word that follows `key`, or an empty one. */
    private static String after(List<String> words, String key) {
        int next = words.indexOf(key) + 1;
        return 0 < next && next < words.size() ? words.get(next) : "";
    }

    private void setOption(String option, String value) {
        switch (option) {
            case "game" -> board = Board.named(value);
            case "timeout" -> timeout = Integer.parseInt(value);
            default -> {}
        }
    }

    /**
     * The course runs initPlayer off the clock, but UGI tells an engine its side only with its
     * first move. So both sides are made ready now, if the time for a move is known.
     */
    private void newGame() throws Exception {
        for (Seat seat : seats) {
            seat.leaveGame();
            if (timeout > 0) {
                seat.prepare(board, timeout);
            }
        }
    }

    private void setPosition(List<String> words) {
        if (!words.contains("startpos")) {
            throw new Refusal("an MNKPlayer plays only from the empty board");
        }
        int first = words.contains("moves") ? words.indexOf("moves") + 1 : words.size();
        moves = words.subList(first, words.size());
    }

    private String move(String movetime) throws Exception {
        Seat seat = seats[moves.size() % 2];
        if (moves.size() < 2) {
            int told = movetime.isEmpty() ? USUAL_SECONDS : Integer.parseInt(movetime) / 1000;
            seat.leaveGame();
            seat.prepare(board, timeout > 0 ? timeout : Math.max(told, 1));
        }
        return seat.move(moves);
    }

    private static class Refusal extends RuntimeException {
        Refusal(String message) {
            super(message);
        }
    }

    /** The course counts rows from the top, and UGI counts ranks from the bottom. */
    private record Board(int rows, int columns, int k) {
        static Board named(String game) {
            String full = game.replace("gomoku", "mnk:15,15,5").replace("tictactoe", "mnk:3,3,3");
            if (!full.matches("mnk:\\d+,\\d+,\\d+")) {
                throw new Refusal("an MNKPlayer cannot play " + game);
            }
            String[] numbers = full.substring("mnk:".length()).split(",");
            int[] n = Arrays.stream(numbers).mapToInt(Integer::parseInt).toArray();
            return new Board(n[0], n[1], n[2]);
        }

        int rowOf(String square) {
            return rows - Integer.parseInt(square.replaceAll("\\D", ""));
        }

        int columnOf(String square) {
            String letters = square.replaceAll("\\d", "");
            return letters.chars().reduce(0, (n, c) -> 26 * n + c - 'a' + 1) - 1;
        }

        String square(int row, int column) {
            if (row < 0 || row >= rows || column < 0 || column >= columns) {
                return "[" + row + "," + column + "]";
            }
            String prefix = column < 26 ? "" : Character.toString('a' + column / 26 - 1);
            return prefix + Character.toString('a' + column % 26) + (rows - row);
        }
    }

    /** The player on one side. It has classes of its own, since players keep static fields. */
    private static class Seat {
        private final int side;
        private final Object player;
        private final Method initPlayer;
        private final Method selectCell;
        private final Class<?> cellType;
        private final Class<?> stateType;
        private final Constructor<?> newCell;
        /** What initPlayer was told for the game at hand. The board is null once that is over. */
        private Board board;
        private int seconds;
        /** The game up to the player's last move. */
        private List<String> known = List.of();

        Seat(String classPath, String name, int side) throws Exception {
            Class<?> type = Class.forName(name, true, loaderOf(classPath));
            if (!isPlayer(type)) {
                throw new Refusal(name + " is no MNKPlayer");
            }
            Class<?> contract = contractOf(type);
            ClassLoader loader = contract.getClassLoader();
            cellType = loader.loadClass(contract.getName().replaceFirst("Player$", "Cell"));
            stateType = cellType.getField("state").getType();
            newCell = cellType.getConstructor(int.class, int.class, stateType);
            initPlayer = contract.getMethod(
                    "initPlayer", int.class, int.class, int.class, boolean.class, int.class);
            Class<?> cells = cellType.arrayType();
            selectCell = contract.getMethod("selectCell", cells, cells);
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            this.player = constructor.newInstance();
            this.side = side;
        }

        void leaveGame() {
            if (!known.isEmpty()) {
                board = null;
                known = List.of();
            }
        }

        void prepare(Board wanted, int timeout) throws Exception {
            if (!wanted.equals(board) || timeout != seconds) {
                boolean isFirst = side == 0;
                initPlayer.invoke(player, wanted.rows, wanted.columns, wanted.k, isFirst, timeout);
                board = wanted;
                seconds = timeout;
            }
        }

        String move(List<String> moves) throws Exception {
            if (!moves.subList(0, Math.max(moves.size() - 1, 0)).equals(known)) {
                throw new Refusal("an MNKPlayer must see every move, so it takes no openings");
            }
            // A set of this capacity lists the cells in the order that the course's board does.
            Set<Object> free = new HashSet<>((int) Math.ceil(board.rows * board.columns / 0.75));
            for (int index = 0; index < board.rows * board.columns; index++) {
                free.add(cell(index / board.columns, index % board.columns, "FREE"));
            }
            List<Object> marked = new ArrayList<>();
            for (String square : moves) {
                int row = board.rowOf(square);
                int column = board.columnOf(square);
                free.remove(cell(row, column, "FREE"));
                marked.add(cell(row, column, marked.size() % 2 == 0 ? "P1" : "P2"));
            }
            Object chosen = selectCell.invoke(player, array(free), array(marked));
            String square =
                    chosen == null ? "null" : board.square(field(chosen, "i"), field(chosen, "j"));
            known = new ArrayList<>(moves);
            known.add(square);
            return square;
        }

        private Object cell(int row, int column, String state) throws Exception {
            return newCell.newInstance(row, column, stateType.getField(state).get(null));
        }

        private int field(Object cell, String name) throws Exception {
            return cellType.getField(name).getInt(cell);
        }

        private Object array(Collection<Object> cells) {
            return cells.toArray((Object[]) Array.newInstance(cellType, 0));
        }
    }
}
