package dev.wavesmith.benchmarks;

import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The ways in which a generated kernel can be large. Loads are volatile, so that no optimization shortens the work. */
enum Shape {
    LONG_BLOCK,
    MANY_BLOCKS,
    EARLY_EXITS,
    DEEP_NEST,
    MANY_LOOPS,
    WIDE_SWITCH,
    MANY_LIVE_VALUES,
    MANY_FUNCTIONS;

    private static final String LOAD = """
        %address# = getelementptr [7 x i32], ptr addrspace(1) %cell, i32 #
        %x# = load volatile i32, ptr addrspace(1) %address#
        """;

    private static final int FUNCTION_SIZE = 10;

    String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** A module with about {@code size} loads. */
    String module(int size) {
        return switch (this) {
            case LONG_BLOCK -> kernel("long", longBlock(size));
            case MANY_BLOCKS -> kernel("blocks", manyBlocks(size));
            case EARLY_EXITS -> kernel("exits", earlyExits(size));
            case DEEP_NEST -> kernel("nest", deepNest(size));
            case MANY_LOOPS -> kernel("loops", manyLoops(size));
            case WIDE_SWITCH -> kernel("cases", wideSwitch(size));
            case MANY_LIVE_VALUES -> kernel("live", repeat(size, LOAD) + repeat(size, store("%x#")));
            case MANY_FUNCTIONS ->
                join(Math.ceilDiv(size, FUNCTION_SIZE), index -> kernel("k" + index, manyBlocks(FUNCTION_SIZE)));
        };
    }

    private static String longBlock(int size) {
        return repeat(size, LOAD + """
            %product# = mul i32 %v#, %x#
            %v@ = xor i32 %product#, #
            """) + store("%v" + size);
    }

    private static String manyBlocks(int size) {
        return "br label %b0\nb0:\n" + repeat(size, """
            %taken# = icmp ugt i32 %v#, #
            br i1 %taken#, label %then#, label %b@
            then#:
            """ + LOAD + """
            br label %b@
            b@:
            %v@ = phi i32 [%v#, %b#], [%x#, %then#]
            """) + store("%v" + size);
    }

    private static String earlyExits(int size) {
        return chain(size, "end") + "br label %end\nend:\n%exit = phi i32 " + repeat(size, "[#, %b#], ") + "[-1, %b"
                + size + "]\n" + store("%exit");
    }

    private static String deepNest(int size) {
        return chain(size, "join#")
                + join(size, index -> fill("br label %join#\njoin#:\n" + store("#"), size - 1 - index));
    }

    private static String manyLoops(int size) {
        return "br label %b0\nb0:\n" + repeat(size, """
                br label %loop#
                loop#:
                %count# = phi i32 [0, %b#], [%next#, %loop#]
                """ + LOAD + """
                %next# = add i32 %count#, 1
                %repeats# = icmp ult i32 %next#, %x#
                br i1 %repeats#, label %loop#, label %b@
                b@:
                """ + store("%next#"));
    }

    private static String wideSwitch(int size) {
        return "switch i32 %v0, label %end [\n" + repeat(size, "i32 #, label %case#\n") + "]\n"
                + repeat(size, "case#:\n" + LOAD + "br label %end\n")
                + "end:\n%chosen = phi i32 " + repeat(size, "[%x#, %case#], ") + "[0, %0]\n" + store("%chosen");
    }

    /** Blocks in a row, each of which some lanes leave for the given label. */
    private static String chain(int size, String exit) {
        return "br label %b0\nb0:\n"
                + repeat(
                        size,
                        LOAD + "%leaves# = icmp eq i32 %x#, %v0\nbr i1 %leaves#, label %" + exit
                                + ", label %b@\nb@:\n");
    }

    private static String kernel(String name, String body) {
        return "define amdgpu_kernel void @" + name + "(ptr addrspace(1) %data) {\n" + """
            %lane = call i32 @llvm.amdgcn.workitem.id.x()
            %cell = getelementptr i32, ptr addrspace(1) %data, i32 %lane
            %v0 = load i32, ptr addrspace(1) %cell
            """ + body + "ret void\n}\n";
    }

    private static String store(String value) {
        return "store volatile i32 " + value + ", ptr addrspace(1) %cell\n";
    }

    private static String repeat(int count, String pattern) {
        return join(count, index -> fill(pattern, index));
    }

    /** In a pattern, {@code #} stands for the index and {@code @} for the next one. */
    private static String fill(String pattern, int index) {
        return pattern.replace("#", String.valueOf(index)).replace("@", String.valueOf(index + 1));
    }

    private static String join(int count, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining());
    }
}
