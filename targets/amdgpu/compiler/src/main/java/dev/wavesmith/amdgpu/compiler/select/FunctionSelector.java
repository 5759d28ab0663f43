package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.flow.Waterfall;
import dev.wavesmith.amdgpu.compiler.flow.WholeWaveRegions;
import dev.wavesmith.amdgpu.compiler.mir.MachineFunction;
import dev.wavesmith.amdgpu.compiler.mir.ValueOrigins;
import dev.wavesmith.ir.Block;
import dev.wavesmith.ir.InlineAsm;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import java.util.List;

/** Walks one function in the order of its blocks, and hands each instruction to the selector of its family. */
final class FunctionSelector {
    private final Selection selection;
    private final Values values;
    private final IntegerArithmetic integers;
    private final BitOperations bits;
    private final WideSelection wide;
    private final FloatArithmetic floats;
    private final ConversionSelection conversions;
    private final Segments segments;
    private final Intrinsics intrinsics;
    private final MemoryModel model;
    private final Loads loads;
    private final Stores stores;
    private final AtomicSelection atomics;
    private final Calls calls;
    private final Phis phis;
    private final Branches branches;
    private final Graphics graphics;
    private final Waterfalls waterfalls;
    private final PackedArithmetic packed;

    FunctionSelector(Selection selection, WholeWaveRegions wholeWaveRegions, List<Waterfall> waterfalls) {
        this.selection = selection;
        values = selection.values();
        integers = new IntegerArithmetic(selection);
        bits = new BitOperations(selection, integers);
        wide = new WideSelection(selection, bits);
        floats = new FloatArithmetic(selection);
        conversions = new ConversionSelection(selection);
        segments = new Segments(selection);
        Addresses addresses = new Addresses(selection);
        intrinsics = new Intrinsics(selection, integers, bits, floats, segments, addresses);
        model = new MemoryModel(selection);
        loads = new Loads(selection, addresses, model);
        stores = new Stores(selection, addresses, model);
        atomics = new AtomicSelection(selection, addresses, model);
        calls = new Calls(selection, addresses);
        phis = new Phis(selection);
        branches = new Branches(selection, phis);
        graphics = new Graphics(selection, wholeWaveRegions, addresses);
        this.waterfalls = new Waterfalls(selection, waterfalls);
        packed = new PackedArithmetic(selection);
    }

    void selectAll() {
        for (Block block : selection.divergence().order().blocks()) {
            selection.begin(block.firstNonPhi());
            graphics.enter(block);
            branches.enter(block);
            if (block == selection.function().entry()) {
                calls.receiveArguments();
                graphics.start();
            }
            for (Instruction instruction = block.first(); instruction != null; instruction = instruction.next()) {
                selection.begin(instruction);
                waterfalls.before(instruction);
                if (!graphics.select(instruction) && !packed.select(instruction)) {
                    select(instruction);
                }
                selection.end(instruction);
                graphics.after(instruction);
                waterfalls.after(instruction);
            }
        }
        selection.builder().dropRepeatedWritesOfM0();
        selection.inputs().bind();

        if (selection.function().metadata("dbg") != null && selection.function().hasDebugRecords()) {
            MachineFunction machine = selection.machineFunction();
            machine.setValueOrigins(new ValueOrigins(machine, new SelectedValues(selection)));
        }
    }

    private void select(Instruction instruction) {
        switch (instruction.opcode()) {
            case RET -> calls.selectReturn(instruction);
            case BR, COND_BR -> branches.leave(instruction);
            case PHI -> phis.select(instruction);
            case ADD, SUB, MUL, SHL, LSHR, ASHR, AND, OR, XOR, GETELEMENTPTR -> selectInteger(instruction);
            case FADD, FSUB -> values.define(instruction, floats.add(ofScalars(instruction)));
            case FMUL -> values.define(instruction, floats.multiply(ofScalars(instruction)));
            case FDIV -> values.define(instruction, floats.divide(ofScalars(instruction)));
            case FNEG -> values.defineParts(instruction, floats.changeSign(ofScalars(instruction)));
            case ICMP, FCMP -> selection.comparisons().selectCompare(ofScalars(instruction));
            case SELECT -> selection.comparisons().selectSelect(instruction);
            case TRUNC, BITCAST, PTRTOINT, PTRTOADDR, INTTOPTR, SHUFFLEVECTOR -> conversions.reinterpret(instruction);
            case FREEZE -> conversions.freeze(instruction);
            case ZEXT, SEXT -> conversions.extend(instruction);
            case FPEXT, FPTRUNC, FPTOSI, FPTOUI, SITOFP, UITOFP -> conversions.convert(instruction);
            case EXTRACTELEMENT, EXTRACTVALUE -> conversions.extract(instruction);
            case INSERTELEMENT, INSERTVALUE -> conversions.insert(instruction);
            case ADDRSPACECAST -> segments.selectCast(instruction);
            case ALLOCA -> selection.stack().selectAlloca(instruction);
            case LOAD -> loads.select(instruction);
            case STORE -> stores.select(instruction);
            case ATOMICRMW, CMPXCHG -> atomics.select(instruction);
            case FENCE -> model.selectFence(instruction);
            case CALL -> selectCall(instruction);
            default -> throw selection.cannotSelect(instruction);
        }
    }

    private void selectCall(Instruction call) {
        if (call.callee() instanceof InlineAsm assembly) {
            new InlineAssembly(selection).select(call, assembly);
        } else if (call.intrinsic() == Intrinsic.NONE) {
            calls.selectCall(call);
        } else if (call.is(Intrinsic.AMDGCN_CS_CHAIN)) {
            calls.selectChain(call);
        } else {
            intrinsics.select(call);
        }
    }

    /** Guards against a type that lowering should have removed, since it would be selected as some other. */
    private Instruction ofScalars(Instruction instruction) {
        Type type = instruction.operand(0).type();
        int width = type.isVector() ? 0 : values.bits(type);
        if (type != Type.HALF && width != Integer.SIZE && width != Long.SIZE) {
            throw selection.cannotSelect(instruction);
        }
        return instruction;
    }

    private void selectInteger(Instruction instruction) {
        Opcode opcode = instruction.opcode();
        if (instruction.type() == Type.I1 && (opcode == Opcode.AND || opcode == Opcode.OR || opcode == Opcode.XOR)) {
            selection.comparisons().selectLogic(instruction);
            return;
        }
        if (opcode == Opcode.GETELEMENTPTR && !isByteOffset(instruction)) {
            throw selection.cannotSelect(instruction);
        }
        if (values.dwordCount(ofScalars(instruction).type()) == 2) {
            wide.select(instruction);
            return;
        }
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        values.define(
                instruction,
                switch (opcode) {
                    case ADD, GETELEMENTPTR -> integers.add(left, right);
                    case SUB -> integers.subtract(left, right);
                    case MUL -> integers.multiply(instruction);
                    case AND -> bits.and(left, right);
                    case OR -> bits.or(left, right);
                    case XOR -> bits.xor(left, right);
                    default -> bits.shift(instruction);
                });
    }

    private boolean isByteOffset(Instruction address) {
        return address.operandCount() == 2
                && address.sourceType() == Type.I8
                && values.bits(address.operand(1).type()) == values.bits(address.type());
    }
}
