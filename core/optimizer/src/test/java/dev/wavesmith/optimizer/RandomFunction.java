package dev.wavesmith.optimizer;

import dev.wavesmith.ir.AtomicOperation;
import dev.wavesmith.ir.AtomicOrdering;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.Builder;
import dev.wavesmith.ir.Flags;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.IrModule;
import dev.wavesmith.ir.Metadata;
import dev.wavesmith.ir.MetadataNode;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Predicate;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * Writes a random function {@code i64 (i64, i64, ptr)} that ends and has no undefined behaviour. Its variables are
 * allocas, as a front end makes them. The pointer leads to {@link #BYTES} bytes.
 */
final class RandomFunction {
    static final int BYTES = 64;

    private static final List<Type> TYPES =
            List.of(Type.I1, Type.I8, Type.I16, Type.I32, Type.I32, Type.I32, Type.I64, Type.I64, Type.I64);
    private static final List<Opcode> OPERATIONS =
            List.of(Opcode.ADD, Opcode.SUB, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR);
    private static final List<Opcode> SHIFTS = List.of(Opcode.SHL, Opcode.LSHR, Opcode.ASHR);
    private static final List<Opcode> DIVISIONS = List.of(Opcode.UDIV, Opcode.SDIV, Opcode.UREM, Opcode.SREM);
    private static final List<Intrinsic> EXTREMA =
            List.of(Intrinsic.SMIN, Intrinsic.SMAX, Intrinsic.UMIN, Intrinsic.UMAX);
    private static final List<Predicate> INTEGER_TESTS =
            List.of(Predicate.values()).stream().filter(test -> !test.isFloat()).toList();
    private static final List<Predicate> FLOAT_TESTS =
            List.of(Predicate.values()).stream().filter(Predicate::isFloat).toList();
    private static final List<Long> NUMBERS = List.of(
            0L,
            1L,
            -1L,
            2L,
            3L,
            4L,
            8L,
            16L,
            24L,
            31L,
            32L,
            33L,
            48L,
            255L,
            -256L,
            0xffffL,
            1L << 31,
            0x7fff_ffffL,
            0xffff_ffffL,
            -1L << 32,
            Long.MIN_VALUE);

    private final Random random;
    private final Function function;
    private final Builder b;
    private final List<Function> callees;
    private final List<Instruction> variables = new ArrayList<>();
    private final List<Value> recent = new ArrayList<>();
    private final Instruction scratch;
    private final Instruction fuel;
    private final boolean indexesScratch;

    private RandomFunction(IrModule module, int seed, List<Function> callees) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.callees = callees;
        this.function = module.addFunction("f" + seed, module.types().function(Type.I64, Type.I64, Type.I64, Type.PTR));
        this.b = Builder.atEnd(function.addBlock("entry"));
        this.scratch = b.alloca(b.types().array(Type.I32, BYTES / 4)).setAlignment(16);
        this.fuel = b.alloca(Type.I32);
        this.indexesScratch = random.nextInt(3) == 0;
    }

    static Function add(IrModule module, int seed, List<Function> callees) {
        RandomFunction generator = new RandomFunction(module, seed, callees);
        generator.body();
        return generator.function;
    }

    private void body() {
        for (Type type : List.of(Type.I64, Type.I64, Type.I32, Type.I32, Type.I16)) {
            variables.add(b.alloca(type));
            b.store(b.trunc(function.argument(variables.size() % 2), type), variables.getLast());
        }
        b.store(b.i32(12), fuel);
        if (random.nextBoolean()) {
            b.intrinsic(
                    Intrinsic.MEMSET, Type.VOID, scratch, b.i8(random.nextInt(2) * 77), b.i64(BYTES), b.bool(false));
        } else {
            b.intrinsic(Intrinsic.MEMCPY, Type.VOID, scratch, function.argument(2), b.i64(BYTES), b.bool(false));
        }
        statements(2);
        if (random.nextInt(3) == 0) {
            jumps();
        }
        finish();
    }

    private void finish() {
        Value sum = b.i64(0);
        for (Instruction variable : variables) {
            sum = b.add(b.mul(sum, 31), b.zext(b.load(variable.sourceType(), variable), Type.I64));
        }
        b.ret(sum);
    }

    /** Blocks that jump among each other at random, so that cycles have several entries. */
    private void jumps() {
        List<Block> blocks = new ArrayList<>();
        for (int i = 2 + random.nextInt(5); i > 0; i--) {
            blocks.add(function.addBlock(""));
        }
        jump(blocks);
        for (Block block : blocks) {
            enter(block);
            statements(random.nextInt(2));
            Value left = b.add(b.load(Type.I32, fuel), -1);
            b.store(left, fuel);
            Block more = function.addBlock("");
            Block done = function.addBlock("");
            b.condBr(b.icmp(Predicate.SGT, left, 0), more, done);
            enter(done);
            finish();
            enter(more);
            jump(blocks);
        }
        enter(function.addBlock("unreachable"));
    }

    private void jump(List<Block> targets) {
        switch (random.nextInt(3)) {
            case 0 -> b.br(pick(targets));
            case 1 -> b.condBr(integer(Type.I1, 2), pick(targets), pick(targets));
            default -> {
                Instruction choice = b.switchOn(b.ashr(integer(Type.I8, 2), 4), pick(targets));
                for (int value = -8; value < 8; value += 1 + random.nextInt(3)) {
                    choice.addCase(b.i8(value), pick(targets));
                }
            }
        }
    }

    private void enter(Block block) {
        b.placeAtEnd(block);
        recent.clear();
    }

    private void statements(int depth) {
        for (int count = 1 + random.nextInt(depth + 2); count > 0; count--) {
            switch (random.nextInt(depth == 0 ? 7 : 17)) {
                case 0, 1, 2, 3 -> {
                    Instruction variable = pick(variables);
                    b.store(integer(variable.sourceType(), 1 + random.nextInt(4)), variable);
                }
                case 4, 5 -> {
                    Type type = pick(TYPES.subList(1, 9));
                    Value address = address(type.bits() / 2);
                    for (int i = random.nextInt(4); i >= 0; i--) {
                        b.store(integer(type, 2), b.gep(type, address, b.i32(i)), type.bits() / 8);
                    }
                }
                case 6 ->
                    b.atomicRmw(
                            AtomicOperation.ADD,
                            b.pointerAdd(function.argument(2), 4L * random.nextInt(8)),
                            integer(Type.I32, 1),
                            AtomicOrdering.MONOTONIC,
                            "");
                case 7, 8 -> branch(depth - 1);
                case 9, 10 -> loop(depth - 1);
                case 11, 12 -> countedLoop(depth - 1);
                case 13 -> guardedRow();
                case 14 -> pairs();
                case 15 -> layout();
                default -> shortCircuit(depth - 1);
            }
        }
    }

    private void branch(int depth) {
        Block join = function.addBlock("join");
        List<Block> arms = List.of(function.addBlock("then"), function.addBlock("else"));
        b.condBr(integer(Type.I1, 2), arms.get(0), arms.get(1));
        for (Block arm : arms) {
            enter(arm);
            if (random.nextInt(4) > 0) {
                statements(depth);
            }
            b.br(join);
        }
        enter(join);
    }

    private void loop(int depth) {
        Instruction counter = Builder.before(function.entry().first()).alloca(Type.I32);
        Value limit = random.nextBoolean() ? b.i32(random.nextInt(5)) : b.and(integer(Type.I32, 1), 3);
        Block header = function.addBlock("header");
        Block body = function.addBlock("body");
        Block exit = function.addBlock("exit");
        b.store(b.i32(0), counter);
        b.br(header);
        enter(header);
        Value index = b.load(Type.I32, counter);
        b.condBr(b.icmp(Predicate.SLT, index, limit), body, exit);
        enter(body);
        recent.add(index);
        b.store(b.add(index, 1).setFlags(Flags.NSW), counter);
        if (random.nextBoolean()) {
            Value row = b.mul(index, b.and(b.trunc(function.argument(0), Type.I32), 3))
                    .setFlags(Flags.NSW);
            Value element = (random.nextBoolean() ? b.sub(b.i32(12), row) : b.add(row, index)).setFlags(Flags.NSW);
            b.store(integer(Type.I32, 1), b.gep(Type.I32, function.argument(2), element));
        }
        statements(depth);
        if (random.nextInt(3) == 0) {
            Block rest = function.addBlock("rest");
            b.condBr(integer(Type.I1, 2), random.nextBoolean() ? exit : header, rest);
            enter(rest);
            statements(0);
        }
        b.br(header).setMetadata("llvm.loop", hints());
        enter(exit);
    }

    private MetadataNode hints() {
        String kind = pick(List.of("count", "count", "enable", "full", "disable", "unknown", "unknown"));
        MetadataNode hint = MetadataNode.tuple(new Metadata.Text("llvm.loop.unroll." + kind));
        if (kind.equals("count")) {
            hint.add(new Metadata.Wrapped(b.i32(2 + random.nextInt(3))));
        }
        MetadataNode hints = MetadataNode.tuple(null, hint);
        hints.setOperand(0, hints);
        hints.setDistinct(true);
        return hints;
    }

    /** A loop that tests at the bottom, over a pointer or over an integer that counts either way and may wrap. */
    private void countedLoop(int depth) {
        boolean overPointer = random.nextInt(4) == 0;
        Type type = overPointer ? Type.I64 : pick(List.of(Type.I8, Type.I32, Type.I32, Type.I64));
        int step = overPointer ? 4 : pick(List.of(1, 1, 2, 3, -1, -2));
        Value trips =
                random.nextBoolean() ? b.constant(type, 1 + random.nextInt(9)) : b.add(b.and(integer(type, 1), 7), 1);
        Value start = overPointer ? pick(List.of(scratch, function.argument(2))) : operand(type, 0);
        start = overPointer || random.nextBoolean() ? start : b.and(start, 15);
        Value bound = overPointer ? b.pointerAdd(start, b.mul(trips, step)) : b.add(start, b.mul(trips, step));
        List<Predicate> tests = step > 0
                ? List.of(Predicate.NE, Predicate.ULT, Predicate.SLT)
                : List.of(Predicate.NE, Predicate.UGT, Predicate.SGT);
        Predicate test = pick(tests);
        if (type == Type.I8 && Math.abs(step) == 1 && depth == 0 && start.is(Opcode.AND) && random.nextBoolean()) {
            test = step > 0 ? Predicate.SLE : Predicate.SGE;
        }
        Value invariant = integer(Type.I1, 1);
        Value second = integer(Type.I32, 0);
        Block before = b.block();
        Block body = function.addBlock("counted");
        Block exit = function.addBlock("exit");
        b.br(body);
        enter(body);
        Instruction counter = b.phi(start.type()).addIncoming(start, before);
        Instruction scaled = b.phi(Type.I32).addIncoming(second, before);
        Instruction sum = pick(variables);
        Value seen = overPointer ? b.load(Type.I32, counter) : counter;
        b.store(b.add(b.mul(b.load(sum.sourceType(), sum), 5), resize(seen, sum.sourceType())), sum);
        recent.addAll(List.of(seen, b.shl(scaled, 2)));
        if (random.nextBoolean()) {
            Value cell = b.pointerAdd(function.argument(2), 4L * random.nextInt(16));
            b.store(b.add(b.load(Type.I32, cell), recent.getLast()), cell);
        }
        if (random.nextInt(3) == 0) {
            guarded(invariant, () -> statements(0));
        }
        if (random.nextBoolean()) {
            statements(depth);
        }
        Value next = overPointer ? b.pointerAdd(counter, step) : b.add(counter, step);
        counter.addIncoming(next, b.block());
        scaled.addIncoming(b.add(scaled, 7), b.block());
        b.condBr(b.icmp(test, next, bound), body, exit).setMetadata("llvm.loop", hints());
        enter(exit);
    }

    private void guarded(Value condition, Runnable body) {
        Block arm = function.addBlock("guarded");
        Block join = function.addBlock("join");
        b.condBr(condition, arm, join);
        enter(arm);
        body.run();
        b.br(join);
        enter(join);
    }

    /** Masked accesses with arithmetic between them, and selects on the same mask. */
    private void guardedRow() {
        Value mask = integer(Type.I1, 2);
        for (int count = 2 + random.nextInt(2); count > 0; count--) {
            Instruction variable = pick(variables);
            Type type = variable.sourceType();
            Value old = b.load(type, variable);
            Value cell = b.pointerAdd(function.argument(2), 8L * random.nextInt(8));
            guarded(mask, () -> {
                b.store(b.load(type, cell), variable);
                if (random.nextBoolean()) {
                    b.store(b.add(old, 3), cell);
                }
            });
            Value loaded = b.load(type, variable);
            b.store(
                    random.nextBoolean() ? b.mul(loaded, 3) : b.select(mask, loaded, b.xor(old, random.nextInt(2))),
                    variable);
        }
    }

    /** Like work on neighbouring 16-bit numbers. */
    private void pairs() {
        List<Opcode> operations = List.of(pick(OPERATIONS), pick(OPERATIONS));
        Value shared = operand(Type.I16, 0);
        List<Value> places = List.of(address(16), address(16));
        List<Value> results = new ArrayList<>();
        for (int lane = 0; lane < 4; lane++) {
            Value x = b.load(Type.I16, b.pointerAdd(places.get(0), 2L * lane));
            Value y = b.load(Type.I16, b.pointerAdd(places.get(1), 2L * lane));
            results.add(b.binary(operations.get(1), b.binary(operations.get(0), x, y), shared));
        }
        for (int lane = 0; lane < 4; lane++) {
            b.store(results.get(lane), b.pointerAdd(places.get(0), 2L * lane));
        }
    }

    /** The bits of one number, moved about and joined again, and sums that differ by a constant. */
    private void layout() {
        Value source = integer(Type.I32, 0);
        Value joined = b.i32(random.nextInt(64));
        for (int count = 2 + random.nextInt(3); count > 0; count--) {
            int low = random.nextInt(5);
            Value field = b.and(source, (1L + 2L * random.nextInt(2)) << low);
            Value piece = random.nextInt(3) == 0
                    ? b.select(b.icmp(Predicate.EQ, field, 0), b.i32(0), b.i32(pick(List.of(4, 32, 132))))
                    : b.shl(b.lshr(field, low), low + random.nextInt(2));
            joined = b.binary(pick(List.of(Opcode.XOR, Opcode.OR)), joined, piece);
        }
        Value other = integer(Type.I32, 0);
        for (int count = 0; count < 3; count++) {
            Value member = b.add(b.shl(b.xor(joined, random.nextInt(3) << 6), 1), b.mul(b.add(source, count), other));
            Value inRange = b.and(
                    b.icmp(pick(INTEGER_TESTS), joined, random.nextInt(99)),
                    b.icmp(pick(INTEGER_TESTS), joined, random.nextInt(99)));
            b.store(
                    b.add(member, b.zext(inRange, Type.I32)),
                    b.pointerAdd(function.argument(2), b.and(b.xor(joined, 4L * count), 60)));
        }
    }

    /** A branch on a phi of conditions, and comparisons that an earlier branch may have decided. */
    private void shortCircuit(int depth) {
        Value x = integer(Type.I32, 1);
        Instruction flag = Builder.before(function.entry().first()).alloca(Type.I32);
        b.store(b.i32(random.nextInt(2)), flag);
        guarded(b.icmp(pick(INTEGER_TESTS), x, pick(NUMBERS)), () -> {
            statements(depth);
            b.store(b.zext(b.icmp(pick(INTEGER_TESTS), x, pick(NUMBERS)), Type.I32), flag);
        });
        guarded(b.icmp(Predicate.NE, b.load(Type.I32, flag), 0), () -> statements(0));
    }

    /** An address with at least this many bytes after it, aligned to a quarter of that. */
    private Value address(int bytes) {
        Value base = random.nextBoolean() ? scratch : function.argument(2);
        Type element = b.types().integer(bytes * 2);
        int slots = (BYTES - bytes) / (bytes / 4);
        if (random.nextBoolean() || (base == scratch && !indexesScratch)) {
            return b.gep(element, base, b.i64(random.nextInt(Math.min(slots, 8) + 1)));
        }
        int flags = pick(List.of(0, Flags.NSW, Flags.NSW | Flags.NUW));
        Value index = b.add(b.and(integer(Type.I32, 1), 2), random.nextInt(2)).setFlags(flags);
        if (slots >= 5 && random.nextBoolean()) {
            index = b.add(index, b.and(integer(Type.I32, 0), 2)).setFlags(Flags.NSW);
        }
        index = random.nextBoolean()
                ? index
                : b.cast(random.nextBoolean() ? Opcode.SEXT : Opcode.ZEXT, index, Type.I64);
        return b.gep(element, base, index).setFlags(Flags.INBOUNDS);
    }

    private Value integer(Type type, int depth) {
        Value value = depth <= 0
                ? leaf(type)
                : type == Type.I1 && random.nextBoolean() ? comparison(depth - 1) : operation(type, depth - 1);
        recent.add(value);
        return value;
    }

    private Value leaf(Type type) {
        if (!recent.isEmpty() && random.nextInt(3) == 0) {
            return resize(pick(recent), type);
        }
        if (type != Type.I1 && random.nextInt(4) == 0) {
            Value address = address(type.bits() / 2);
            return b.xor(b.load(type, address), b.load(type, b.gep(type, address, b.i32(1))));
        }
        Instruction variable = pick(variables);
        return resize(b.load(variable.sourceType(), variable), type);
    }

    private Value resize(Value value, Type type) {
        return random.nextBoolean() ? b.sextOrTrunc(value, type) : b.zextOrTrunc(value, type);
    }

    private Value operand(Type type, int depth) {
        return random.nextBoolean() ? b.constant(type, pick(NUMBERS)) : integer(type, depth);
    }

    private Value comparison(int depth) {
        Type type = pick(TYPES);
        return random.nextInt(5) == 0
                ? b.fcmp(pick(FLOAT_TESTS), number(depth), number(depth))
                : b.icmp(pick(INTEGER_TESTS), integer(type, depth), operand(type, depth));
    }

    private Value operation(Type type, int depth) {
        return switch (random.nextInt(type == Type.I1 ? 8 : 18)) {
            case 0, 1, 2, 3 ->
                b.binary(
                        pick(OPERATIONS),
                        random.nextInt(5) == 0 ? operand(type, depth) : integer(type, depth),
                        operand(type, depth));
            case 4, 5 -> resize(integer(pick(TYPES), depth), type);
            case 6, 7 -> b.select(integer(Type.I1, depth), operand(type, depth), operand(type, depth));
            case 8, 9 -> b.binary(pick(SHIFTS), integer(type, depth), b.and(operand(type, depth), type.bits() - 1L));
            case 10, 11 -> {
                Value amount = b.constant(type, type.bits() / (random.nextBoolean() ? 2 : 4));
                yield b.binary(
                        pick(SHIFTS),
                        b.binary(pick(SHIFTS), integer(type, depth), amount),
                        random.nextBoolean() ? amount : b.constant(type, random.nextInt(type.bits())));
            }
            case 12 ->
                b.binary(
                        pick(DIVISIONS),
                        integer(type, depth),
                        random.nextBoolean()
                                ? b.constant(type, 1 + random.nextInt(16))
                                : b.add(b.and(integer(type, depth), 63), 1));
            case 13 -> b.intrinsic(pick(EXTREMA), type, integer(type, depth), operand(type, depth));
            case 14 -> {
                Value x = integer(type, depth);
                Value y = operand(type, depth);
                yield b.select(
                        b.icmp(pick(INTEGER_TESTS), x, y),
                        random.nextBoolean() ? x : b.neg(x),
                        random.nextBoolean() ? y : x);
            }
            case 15 -> resize(lane(depth), type);
            case 16 -> resize(b.bitcast(number(depth), Type.I32), type);
            default ->
                callees.isEmpty()
                        ? leaf(type)
                        : resize(
                                b.call(
                                        pick(callees),
                                        integer(Type.I64, depth),
                                        operand(Type.I64, 0),
                                        function.argument(2)),
                                type);
        };
    }

    private Value lane(int depth) {
        Type pair = b.types().vector(Type.I32, 2);
        Value vector = random.nextBoolean()
                ? b.bitcast(integer(Type.I64, depth), pair)
                : b.load(b.types().vector(Type.I32, 4), address(16), 4);
        if (random.nextBoolean()) {
            vector = b.shuffleVector(
                    b.insertElement(vector, integer(Type.I32, depth), random.nextInt(2)),
                    vector,
                    random.nextInt(4),
                    random.nextInt(4));
        }
        return vector.type() == pair && random.nextBoolean()
                ? b.bitcast(vector, Type.I64)
                : b.extractElement(vector, random.nextInt(vector.type().lanes()));
    }

    /** A float that is finite, so that no NaN's bits can differ. */
    private Value number(int depth) {
        if (depth <= 0) {
            return random.nextBoolean()
                    ? b.f32(pick(List.of(0f, -0f, 1f, -1f, 2f, 0.3f)))
                    : b.sitofp(resize(leaf(Type.I16), pick(TYPES.subList(3, 9))), Type.FLOAT);
        }
        Value x = number(depth - 1);
        return switch (random.nextInt(6)) {
            case 0 -> b.fneg(x);
            case 1 -> b.intrinsic(Intrinsic.FABS, Type.FLOAT, x);
            case 2 -> b.fdiv(x, b.f32(pick(List.of(4f, 3f, -1f))));
            case 3 -> b.intrinsic(Intrinsic.FMA, Type.FLOAT, x, number(0), number(depth - 1));
            default -> b.binary(pick(List.of(Opcode.FADD, Opcode.FSUB, Opcode.FMUL)), x, number(depth - 1));
        };
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
