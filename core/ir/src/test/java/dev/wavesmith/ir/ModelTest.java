package dev.wavesmith.ir;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.wavesmith.ir.internal.DebugRecord;
import dev.wavesmith.ir.verify.Verifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class ModelTest {
    private final IrModule module = new IrModule("test");
    private final Function function = module.addFunction("f", module.types().function(Type.I32, Type.I32));
    private final Builder b = Builder.atEnd(function.addBlock("entry"));

    @Test
    void constantsHaveOneForm() {
        Constants constants = module.constants();
        Type pair = module.types().vector(Type.I8, 2);
        assertSame(constants.integer(Type.I8, 255), constants.integer(Type.I8, BigInteger.valueOf(-1)));
        assertSame(constants.zero(pair), constants.vector(List.of(b.i8(0), b.i8(256))));
        assertSame(
                constants.string(new byte[] {1, 2}),
                constants.aggregate(module.types().array(Type.I8, 2), List.of(b.i8(1), b.i8(2))));
    }

    @Test
    void debugRecordsFollowTheirValueAndAreNoUses() {
        Instruction doubled = b.add(function.argument(0), function.argument(0));
        Instruction dead = b.mul(doubled, 3);
        Instruction ret = b.ret(doubled);
        DebugRecord record =
                new DebugRecord(DebugRecord.Kind.VALUE, List.of(doubled), false, MetadataNode.tuple(), null, null);
        dead.addDebugRecord(record);
        assertEquals(2, doubled.useCount());

        dead.erase();
        assertEquals(List.of(record), ret.debugRecords());
        Instruction shifted = Builder.before(doubled).shl(function.argument(0), 1);
        doubled.replaceWith(shifted);
        assertEquals(List.of(shifted), record.values());
        ret.setOperand(0, b.i32(0));
        shifted.erase();
        assertEquals(List.of(b.poison(Type.I32)), record.values());
        Verifier.verify(module);
    }

    @Test
    void usersKeepTheirOrderWhereverOneIsRemoved() {
        SplittableRandom random = new SplittableRandom(1);
        List<Instruction> users = new ArrayList<>();
        for (int step = 0; step < 2000; step++) {
            if (users.isEmpty() || random.nextInt(100) < (step < 1000 ? 60 : 35)) {
                users.add(b.add(function.argument(0), step));
            } else {
                users.remove(random.nextInt(users.size())).erase();
            }
            assertEquals(users, function.argument(0).users());
        }
    }

    @Test
    void aLongPhiFindsItsEntriesInAnyOrder() {
        Instruction phi = b.phi(Type.I32);
        List<Block> sources = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            sources.add(function.addBlock(Integer.toString(i)));
            phi.addIncoming(b.i32(i), sources.getLast());
        }
        SplittableRandom random = new SplittableRandom(2);
        while (!sources.isEmpty()) {
            Block source = sources.remove(random.nextInt(sources.size()));
            assertSame(b.i32(Integer.parseInt(source.name())), phi.incomingValue(source));
            function.entry().removePhiPredecessor(source);
            assertEquals(-1, phi.incomingIndex(source));
        }
    }

    @Test
    void aFunctionKnowsWhatItMayHoldHoweverThatCameIn() {
        Instruction sum = b.add(function.argument(0), 1);
        b.ret(sum);
        assertFalse(function.mayHaveType(Type::isFloat) || function.mayHaveAddressConstants());
        sum.setOpcode(Opcode.XOR);
        sum.setType(Type.FLOAT);
        sum.setOperand(1, module.constants().cast(Opcode.PTRTOINT, module.addVariable("v", Type.I8, 1), Type.I16));

        Function heir = module.addFunction("heir", function.functionType());
        heir.takeBody(function);
        assertEquals(List.of(sum), heir.instructions(Opcode.XOR));
        assertTrue(heir.mayHaveType(Type::isFloat) && heir.mayHaveType(type -> type == Type.I16));
        assertTrue(heir.mayHaveAddressConstants());
    }

    @Test
    void aRemovedIntrinsicIsDeclaredAgain() {
        Instruction call = b.intrinsic(Intrinsic.CTPOP, Type.I32, function.argument(0));
        module.remove((Function) call.callee());
        call.erase();
        Value callee =
                b.intrinsic(Intrinsic.CTPOP, Type.I32, function.argument(0)).callee();
        assertSame(module.function("llvm.ctpop.i32"), callee);
    }

    @Test
    void splittingABlockKeepsPhisRight() {
        Block join = function.addBlock("join");
        Instruction sum = b.add(function.argument(0), 1);
        b.br(join);
        Instruction phi = b.placeAtEnd(join).phi(Type.I32).addIncoming(sum, function.entry());
        b.ret(phi);
        Block tail = function.entry().splitBefore(sum, "tail");
        assertSame(tail, phi.incomingBlock(0));
        assertEquals(List.of(tail), join.predecessors());
        Verifier.verify(module);
    }

    @Test
    void intrinsicsAreMangledAndResolved() {
        Type pair = module.types().vector(Type.HALF, 2);
        Instruction call = b.intrinsic(Intrinsic.LDEXP, pair, b.zero(pair), b.zero(pair.withScalar(Type.I32)));
        assertEquals("llvm.ldexp.v2f16.v2i32", call.callee().name());
        assertTrue(call.is(Intrinsic.LDEXP) && call.isSpeculatable());
        assertSame(Intrinsic.AMDGCN_BUFFER_ATOMIC, Intrinsic.named("llvm.amdgcn.struct.ptr.buffer.atomic.cmpswap.i32"));
        assertSame(Intrinsic.FMA, Intrinsic.named("llvm.fma.any.suffix"));
        assertSame(Intrinsic.UNKNOWN, Intrinsic.named("llvm.imagined.f32"));
    }

    @Test
    void layoutPadsVectorsAndStructs() {
        DataLayout layout = DataLayout.of(new Triple("amdgcn-amd-amdhsa"));
        Type triple = module.types().vector(Type.I32, 3);
        Type struct = module.types().struct(Type.I8, triple, module.types().pointer(3));
        assertEquals(
                List.of(12L, 16L, 32L, 48L),
                List.of(
                        layout.storeSize(triple),
                        layout.offset(struct, 1),
                        layout.offset(struct, 2),
                        layout.allocationSize(struct)));
    }

    @Test
    void floatsRoundAsJavaDoes() {
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 100_000; i++) {
            double value = Math.scalb(random.nextDouble(-1, 1), random.nextInt(-160, 135));
            assertEquals(Float.floatToRawIntBits((float) value), (int) ((FloatType) Type.FLOAT).encode(value));
            float small = (float) Math.scalb(random.nextDouble(-1, 1), random.nextInt(-27, 18));
            short half = Float.floatToFloat16(small);
            assertEquals(half, (short) ((FloatType) Type.HALF).encode(small));
            assertEquals(Float.float16ToFloat(half), ((FloatType) Type.HALF).decode(half));
        }
    }
}
