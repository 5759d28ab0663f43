package dev.wavesmith.run.fuzz;

import java.util.SplittableRandom;

/**
 * Writes a random pixel shader for Mesa, with derivatives, discards and stores under divergent flow. What it exports is
 * defined, so any two right compilers agree: derivatives are taken only where each quad is whole, and a single lane is
 * killed only after the last of them.
 */
public final class RandomShader {
    private static final int VARIABLES = 4;

    /** Enough for a branch on each of wave, quad and lane within one another. */
    private static final int DEEPEST = 3;

    private static final int SLOT_BYTES = 256;
    private static final int[] QUAD_PATTERNS = {0x00, 0x55, 0xaa, 0xb1, 0x4e, 0xf5};

    private static final String HEAD = """
            target triple = "amdgcn-mesa-mesa3d"

            define amdgpu_ps void @main(<4 x i32> inreg %buffer, <8 x i32> inreg %image, <4 x i32> inreg %sampler, \
            i32 inreg %scalar, i32 inreg %primitive, <2 x float> %weights, <2 x float> %more) "InitialPSInputAddr"="3" {
            b0:
              %low = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
              %lane = call i32 @llvm.amdgcn.mbcnt.hi(i32 -1, i32 %low)
              %quad = lshr i32 %lane, 2
              %place = shl i32 %lane, 2
              %i = extractelement <2 x float> %weights, i32 0
              %j = extractelement <2 x float> %weights, i32 1
              %k = extractelement <2 x float> %more, i32 0
              %l = extractelement <2 x float> %more, i32 1
            """;

    /** Which lanes agree on a condition. */
    private enum Spread {
        WAVE,
        QUAD,
        LANE
    }

    private final SplittableRandom random;
    private final boolean loadsAttributes;
    private final StringBuilder text = new StringBuilder(HEAD);
    private String[] variables = {"%i", "%j", "%k", "%l"};
    private String block = "b0";
    private int names;
    private boolean isPastDerivatives;

    private RandomShader(long seed, boolean loadsAttributes) {
        this.random = new SplittableRandom(seed);
        this.loadsAttributes = loadsAttributes;
    }

    /** With {@code loadsAttributes} it interpolates as the GPUs from gfx11 on do. */
    public static String generate(long seed, int size, boolean loadsAttributes) {
        RandomShader shader = new RandomShader(seed, loadsAttributes);
        shader.statements(1 + shader.random.nextInt(size) / 2, 0, true);
        shader.isPastDerivatives = true;
        shader.statements(shader.random.nextInt(size) / 4, 0, true);
        shader.line("call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float " + String.join(", float ", shader.variables)
                + ", i1 true, i1 true)");
        return shader.text + "  ret void\n}\n";
    }

    private void statements(int count, int depth, boolean quadsAreWhole) {
        for (int done = 0; done < count; done++) {
            boolean mayDerive = quadsAreWhole && !isPastDerivatives;
            switch (random.nextInt(depth < DEEPEST ? 12 : 9)) {
                case 0 -> assign(mayDerive ? derivative() : sum());
                case 1 -> assign(mayDerive ? sample() : sum());
                case 2 -> assign(attribute());
                case 3 -> store();
                case 4 -> line("call void @llvm.amdgcn.wqm.demote(i1 " + mostly(Spread.LANE) + ")");
                case 5 -> kill(quadsAreWhole);
                case 6 -> assign(random.nextBoolean() ? liveNeighbour() : sum());
                case 7, 8 -> assign(sum());
                case 9, 10 -> choice(depth, quadsAreWhole);
                default -> loop(depth, quadsAreWhole);
            }
        }
    }

    private void assign(String value) {
        variables[random.nextInt(VARIABLES)] = value;
    }

    private String any() {
        return variables[random.nextInt(VARIABLES)];
    }

    private String sum() {
        return value("call float @llvm.amdgcn.fract.f32(float " + value("fadd float " + any() + ", " + any()) + ")");
    }

    private String withinQuad(String integer) {
        int pattern = QUAD_PATTERNS[random.nextInt(QUAD_PATTERNS.length)];
        return value("call i32 @llvm.amdgcn.ds.swizzle(i32 " + integer + ", i32 " + (0x8000 | pattern) + ")");
    }

    private String derivative() {
        String own = any();
        String other = value("bitcast i32 " + withinQuad(value("bitcast float " + own + " to i32")) + " to float");
        return value("call float @llvm.amdgcn.wqm.f32(float " + value("fsub float " + other + ", " + own) + ")");
    }

    private String sample() {
        return value("call float @llvm.amdgcn.image.sample.2d.f32.f32(i32 1, float " + any() + ", float " + any()
                + ", <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)");
    }

    private String attribute() {
        String which = "i32 " + random.nextInt(4) + ", i32 " + random.nextInt(8) + ", i32 %primitive)";
        if (!loadsAttributes) {
            String first = value("call float @llvm.amdgcn.interp.p1(float %i, " + which);
            return value("call float @llvm.amdgcn.interp.p2(float " + first + ", float %j, " + which);
        }
        String three = value("call float @llvm.amdgcn.lds.param.load(" + which);
        String first =
                value("call float @llvm.amdgcn.interp.inreg.p10(float " + three + ", float %i, float " + three + ")");
        return value("call float @llvm.amdgcn.interp.inreg.p2(float " + three + ", float %j, float " + first + ")");
    }

    /** A helper and a lane that is elsewhere both give zero, so it does not matter which a neighbour is. */
    private String liveNeighbour() {
        String own =
                value("select i1 " + value("call i1 @llvm.amdgcn.live.mask()") + ", float " + any() + ", float 0.0");
        String wide = value(
                "call i32 @llvm.amdgcn.set.inactive.i32(i32 " + value("bitcast float " + own + " to i32") + ", i32 0)");
        return value("bitcast i32 " + value("call i32 @llvm.amdgcn.strict.wwm.i32(i32 " + withinQuad(wide) + ")")
                + " to float");
    }

    private void store() {
        String slot = ", <4 x i32> %buffer, i32 %place, i32 " + SLOT_BYTES * names + ", i32 0)";
        if (random.nextBoolean()) {
            line("call void @llvm.amdgcn.raw.buffer.store.f32(float " + any() + slot);
        } else {
            value("call i32 @llvm.amdgcn.raw.buffer.atomic.xor.i32(i32 " + value("bitcast float " + any() + " to i32")
                    + slot);
        }
    }

    private void kill(boolean quadsAreWhole) {
        if (isPastDerivatives || quadsAreWhole) {
            line("call void @llvm.amdgcn.kill(i1 " + mostly(isPastDerivatives ? Spread.LANE : Spread.QUAD) + ")");
        }
    }

    /** Holds in most lanes, so that some are left. */
    private String mostly(Spread spread) {
        return value(
                "or i1 " + condition(spread) + ", " + value("or i1 " + condition(spread) + ", " + condition(spread)));
    }

    private String condition(Spread spread) {
        if (spread == Spread.LANE) {
            return value("fcmp olt float " + any() + ", 0.5");
        }
        String source = spread == Spread.WAVE ? "%scalar" : value("add i32 %quad, %scalar");
        return value("icmp slt i32 " + value("mul i32 " + source + ", " + (random.nextInt() | 1)) + ", 0");
    }

    private Spread spread() {
        return Spread.values()[random.nextInt(Spread.values().length)];
    }

    private void choice(int depth, boolean quadsAreWhole) {
        Spread spread = spread();
        String[] sides = {label(), label()};
        String end = label();
        line("br i1 " + condition(spread) + ", label %" + sides[0] + ", label %" + sides[1]);
        String[] before = variables;
        String[][] after = new String[2][];
        for (int side = 0; side < 2; side++) {
            begin(sides[side]);
            variables = before.clone();
            statements(random.nextInt(4), depth + 1, quadsAreWhole && spread != Spread.LANE);
            after[side] = variables;
            sides[side] = block;
            line("br label %" + end);
        }
        begin(end);
        variables = new String[VARIABLES];
        for (int index = 0; index < VARIABLES; index++) {
            variables[index] = value("phi float [" + after[0][index] + ", %" + sides[0] + "], [" + after[1][index]
                    + ", %" + sides[1] + "]");
        }
    }

    private void loop(int depth, boolean quadsAreWhole) {
        Spread spread = spread();
        String entry = block;
        String header = label();
        String latch = label();
        String end = label();
        line("br label %" + header);
        begin(header);
        String round = value("phi i32 [0, %" + entry + "], [%" + latch + ".round, %" + latch + "]");
        for (int index = 0; index < VARIABLES; index++) {
            variables[index] = value("phi float [" + variables[index] + ", %" + entry + "], [%" + latch + "." + index
                    + ", %" + latch + "]");
        }
        statements(1 + random.nextInt(4), depth + 1, quadsAreWhole && spread != Spread.LANE);
        line("br label %" + latch);
        begin(latch);
        for (int index = 0; index < VARIABLES; index++) {
            line("%" + latch + "." + index + " = bitcast float " + variables[index] + " to float");
        }
        line("%" + latch + ".round = add i32 " + round + ", 1");
        String again = value("and i1 " + mostly(spread) + ", " + value("icmp ult i32 " + round + ", 2"));
        line("br i1 " + again + ", label %" + header + ", label %" + end);
        begin(end);
    }

    private String label() {
        return "b" + ++names;
    }

    private void begin(String label) {
        block = label;
        text.append(label).append(":\n");
    }

    private String value(String definition) {
        String name = "%v" + ++names;
        line(name + " = " + definition);
        return name;
    }

    private void line(String instruction) {
        text.append("  ").append(instruction).append('\n');
    }
}
