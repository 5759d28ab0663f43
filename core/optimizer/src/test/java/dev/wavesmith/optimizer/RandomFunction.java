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

    private final Random random;
    private final Function function;
    private final Builder b;
    private final Instruction scratch;
    private final Instruction fuel;
    private final RandomValues values;

    private RandomFunction(IrModule module, int seed, List<Function> callees) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.function = module.addFunction("f" + seed, module.types().function(Type.I64, Type.I64, Type.I64, Type.PTR));
        this.b = Builder.atEnd(function.addBlock("entry"));
        this.scratch = b.alloca(b.types().array(Type.I32, BYTES / 4)).setAlignment(16);
        this.fuel = b.alloca(Type.I32);
        this.values = new RandomValues(random, b, callees, scratch);
    }

    static Function add(IrModule module, int seed, List<Function> callees) {
        RandomFunction generator = new RandomFunction(module, seed, callees);
        generator.body();
        return generator.function;
    }

    private void body() {
        for (Type type : List.of(Type.I64, Type.I64, Type.I32, Type.I32, Type.I16)) {
            values.variables.add(b.alloca(type));
            b.store(b.trunc(function.argument(values.variables.size() % 2), type), values.variables.getLast());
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
        for (Instruction variable : values.variables) {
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
            case 0 -> b.br(values.pick(targets));
            case 1 -> b.condBr(values.integer(Type.I1, 2), values.pick(targets), values.pick(targets));
            default -> {
                Instruction choice = b.switchOn(b.ashr(values.integer(Type.I8, 2), 4), values.pick(targets));
                for (int value = -8; value < 8; value += 1 + random.nextInt(3)) {
                    choice.addCase(b.i8(value), values.pick(targets));
                }
            }
        }
    }

    private void enter(Block block) {
        b.placeAtEnd(block);
        values.recent.clear();
    }

    private void statements(int depth) {
        for (int count = 1 + random.nextInt(depth + 2); count > 0; count--) {
            switch (random.nextInt(depth == 0 ? 7 : 17)) {
                case 0, 1, 2, 3 -> {
                    Instruction variable = values.pick(values.variables);
                    b.store(values.integer(variable.sourceType(), 1 + random.nextInt(4)), variable);
                }
                case 4, 5 -> {
                    Type type = values.pick(RandomValues.TYPES.subList(1, 9));
                    Value address = values.address(type.bits() / 2);
                    for (int i = random.nextInt(4); i >= 0; i--) {
                        b.store(values.integer(type, 2), b.gep(type, address, b.i32(i)), type.bits() / 8);
                    }
                }
                case 6 ->
                    b.atomicRmw(
                            AtomicOperation.ADD,
                            b.pointerAdd(function.argument(2), 4L * random.nextInt(8)),
                            values.integer(Type.I32, 1),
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
        b.condBr(values.integer(Type.I1, 2), arms.get(0), arms.get(1));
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
        Value limit = random.nextBoolean() ? b.i32(random.nextInt(5)) : b.and(values.integer(Type.I32, 1), 3);
        Block header = function.addBlock("header");
        Block body = function.addBlock("body");
        Block exit = function.addBlock("exit");
        b.store(b.i32(0), counter);
        b.br(header);
        enter(header);
        Value index = b.load(Type.I32, counter);
        b.condBr(b.icmp(Predicate.SLT, index, limit), body, exit);
        enter(body);
        values.recent.add(index);
        b.store(b.add(index, 1).setFlags(Flags.NSW), counter);
        if (random.nextBoolean()) {
            Value row = b.mul(index, b.and(b.trunc(function.argument(0), Type.I32), 3))
                    .setFlags(Flags.NSW);
            Value element = (random.nextBoolean() ? b.sub(b.i32(12), row) : b.add(row, index)).setFlags(Flags.NSW);
            b.store(values.integer(Type.I32, 1), b.gep(Type.I32, function.argument(2), element));
        }
        statements(depth);
        if (random.nextInt(3) == 0) {
            Block rest = function.addBlock("rest");
            b.condBr(values.integer(Type.I1, 2), random.nextBoolean() ? exit : header, rest);
            enter(rest);
            statements(0);
        }
        b.br(header).setMetadata("llvm.loop", hints());
        enter(exit);
    }

    private MetadataNode hints() {
        String kind = values.pick(List.of("count", "count", "enable", "full", "disable", "unknown", "unknown"));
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
        Type type = overPointer ? Type.I64 : values.pick(List.of(Type.I8, Type.I32, Type.I32, Type.I64));
        int step = overPointer ? 4 : values.pick(List.of(1, 1, 2, 3, -1, -2));
        Value trips = random.nextBoolean()
                ? b.constant(type, 1 + random.nextInt(9))
                : b.add(b.and(values.integer(type, 1), 7), 1);
        Value start = overPointer ? values.pick(List.of(scratch, function.argument(2))) : values.operand(type, 0);
        start = overPointer || random.nextBoolean() ? start : b.and(start, 15);
        Value bound = overPointer ? b.pointerAdd(start, b.mul(trips, step)) : b.add(start, b.mul(trips, step));
        List<Predicate> tests = step > 0
                ? List.of(Predicate.NE, Predicate.ULT, Predicate.SLT)
                : List.of(Predicate.NE, Predicate.UGT, Predicate.SGT);
        Predicate test = values.pick(tests);
        if (type == Type.I8 && Math.abs(step) == 1 && depth == 0 && start.is(Opcode.AND) && random.nextBoolean()) {
            test = step > 0 ? Predicate.SLE : Predicate.SGE;
        }
        Value invariant = values.integer(Type.I1, 1);
        Value second = values.integer(Type.I32, 0);
        Block before = b.block();
        Block body = function.addBlock("counted");
        Block exit = function.addBlock("exit");
        b.br(body);
        enter(body);
        Instruction counter = b.phi(start.type()).addIncoming(start, before);
        Instruction scaled = b.phi(Type.I32).addIncoming(second, before);
        Instruction sum = values.pick(values.variables);
        Value seen = overPointer ? b.load(Type.I32, counter) : counter;
        b.store(b.add(b.mul(b.load(sum.sourceType(), sum), 5), values.resize(seen, sum.sourceType())), sum);
        values.recent.addAll(List.of(seen, b.shl(scaled, 2)));
        if (random.nextBoolean()) {
            Value cell = b.pointerAdd(function.argument(2), 4L * random.nextInt(16));
            b.store(b.add(b.load(Type.I32, cell), values.recent.getLast()), cell);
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
        Value mask = values.integer(Type.I1, 2);
        for (int count = 2 + random.nextInt(2); count > 0; count--) {
            Instruction variable = values.pick(values.variables);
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
        List<Opcode> operations = List.of(values.pick(RandomValues.OPERATIONS), values.pick(RandomValues.OPERATIONS));
        Value shared = values.operand(Type.I16, 0);
        List<Value> places = List.of(values.address(16), values.address(16));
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
        Value source = values.integer(Type.I32, 0);
        Value joined = b.i32(random.nextInt(64));
        for (int count = 2 + random.nextInt(3); count > 0; count--) {
            int low = random.nextInt(5);
            Value field = b.and(source, (1L + 2L * random.nextInt(2)) << low);
            Value piece = random.nextInt(3) == 0
                    ? b.select(b.icmp(Predicate.EQ, field, 0), b.i32(0), b.i32(values.pick(List.of(4, 32, 132))))
                    : b.shl(b.lshr(field, low), low + random.nextInt(2));
            joined = b.binary(values.pick(List.of(Opcode.XOR, Opcode.OR)), joined, piece);
        }
        Value other = values.integer(Type.I32, 0);
        for (int count = 0; count < 3; count++) {
            Value member = b.add(b.shl(b.xor(joined, random.nextInt(3) << 6), 1), b.mul(b.add(source, count), other));
            Value inRange = b.and(
                    b.icmp(values.pick(RandomValues.INTEGER_TESTS), joined, random.nextInt(99)),
                    b.icmp(values.pick(RandomValues.INTEGER_TESTS), joined, random.nextInt(99)));
            b.store(
                    b.add(member, b.zext(inRange, Type.I32)),
                    b.pointerAdd(function.argument(2), b.and(b.xor(joined, 4L * count), 60)));
        }
    }

    /** A branch on a phi of conditions, and comparisons that an earlier branch may have decided. */
    private void shortCircuit(int depth) {
        Value x = values.integer(Type.I32, 1);
        Instruction flag = Builder.before(function.entry().first()).alloca(Type.I32);
        b.store(b.i32(random.nextInt(2)), flag);
        guarded(b.icmp(values.pick(RandomValues.INTEGER_TESTS), x, values.pick(RandomValues.NUMBERS)), () -> {
            statements(depth);
            b.store(
                    b.zext(
                            b.icmp(values.pick(RandomValues.INTEGER_TESTS), x, values.pick(RandomValues.NUMBERS)),
                            Type.I32),
                    flag);
        });
        guarded(b.icmp(Predicate.NE, b.load(Type.I32, flag), 0), () -> statements(0));
    }
}
