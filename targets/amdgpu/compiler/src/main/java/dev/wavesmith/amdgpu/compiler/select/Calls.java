package dev.wavesmith.amdgpu.compiler.select;

import static dev.wavesmith.amdgpu.compiler.mir.Absent.OFF;
import static dev.wavesmith.amdgpu.isa.GpuOpcode.S_ENDPGM;
import static java.util.Objects.requireNonNull;

import dev.wavesmith.amdgpu.compiler.frame.ArgumentAssigner;
import dev.wavesmith.amdgpu.compiler.frame.Convention;
import dev.wavesmith.amdgpu.compiler.frame.ScratchAccess;
import dev.wavesmith.amdgpu.compiler.lower.LowerGraphicsCalls;
import dev.wavesmith.amdgpu.compiler.mir.AccessedMemory;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.Bits;
import dev.wavesmith.amdgpu.compiler.mir.Input;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.AttributeSet;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Type;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.AmdgpuSpace;
import dev.wavesmith.ir.internal.Marker;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Selects calls, and the two ends of a function that its callers see: arguments and return. */
final class Calls extends Selector {
    private final Addresses addresses;
    private final Function function;
    private @Nullable Registers returnAddress;

    /** In a whole-wave function, the lanes that called it. */
    private @Nullable Registers callersLanes;

    Calls(Selection selection, Addresses addresses) {
        super(selection);
        this.addresses = addresses;
        this.function = selection.function();
    }

    /** Arguments in memory lie at the start of the frame. A kernel's have all become loads. */
    void receiveArguments() {
        if (function.isKernel()) {
            selection.inputs().preloadArguments();
            return;
        }
        if (!Convention.isEntry(function) && !function.callingConvention().isChain()) {
            returnAddress = selection.inputs().receive(Convention.RETURN_ADDRESS);
        }
        ArgumentAssigner assigner = ArgumentAssigner.forArguments(function, target);
        for (Argument argument : function.arguments()) {
            Type byValue = argument.attributes().type(Marker.BYVAL);
            if (argument.index() == 0 && function.callingConvention() == CallingConvention.AMDGPU_GFX_WHOLE_WAVE) {
                callersLanes = selection.inputs().startWholeWave();
                values.define(argument, callersLanes);
            } else if (byValue != null) {
                selection
                        .stack()
                        .place(
                                argument,
                                assigner.nextOnStack(sizeOf(byValue), alignmentOf(byValue, argument.attributes())));
            } else {
                values.defineParts(argument, receive(argument, assigner));
            }
        }
        selection.machineFunction().frame().allocate(assigner.stackBytes(), 1);
    }

    private Operand[] receive(Argument argument, ArgumentAssigner assigner) {
        boolean isScalar = argument.attributes().has(Marker.INREG);
        Operand[] dwords = new Operand[values.dwordCount(argument.type())];
        for (int dword = 0; dword < dwords.length; dword++) {
            Registers physical = assigner.next(isScalar);
            if (Convention.STACK_POINTER.equals(physical)
                    && argument.hasUses()
                    && selection.machineFunction().frame().needsStackPointer()) {
                throw builder.error("an argument arrives in s32, which a shader with calls needs as its stack pointer");
            }
            Registers own = physical != null
                    ? selection.inputs().receive(physical)
                    : loadDword(addresses.onStack(selection.stack().base(), assigner.nextOnStack(Integer.BYTES, 1)));
            for (Instruction user : argument.users()) {
                if (user.is(Intrinsic.AMDGCN_SET_INACTIVE_CHAIN_ARG) && user.operand(1) == argument) {
                    selection.inputs().receiveInAllLanes(own);
                }
            }
            dwords[dword] = isScalar ? builder.in(Bank.SGPR, own, 1) : own;
        }
        return dwords;
    }

    /**
     * The arguments are the function, its lanes, and the constants of {@link LowerGraphicsCalls}; then the values for
     * SGPRs and for VGPRs; and perhaps a number of VGPRs to ask for, with the lanes and the function to go to without them.
     */
    void selectChain(Instruction call) {
        Operand destination = values.in(Bank.SGPR, call.operand(0));
        // A move keeps them out of VCC, which the epilogue uses.
        Operand lanes = builder.compute(
                selection.masks().move(),
                Patterns.isAllOnes(call.operand(1)) ? Bits.ALL_ONES : values.in(Bank.SGPR, call.operand(1)));
        int scalarsEnd = LowerGraphicsCalls.FIRST_CHAIN_VALUE + immediate(call, 2);
        int end = scalarsEnd + immediate(call, 3);
        ArgumentAssigner assigner = ArgumentAssigner.forArguments(CallingConvention.AMDGPU_CS_CHAIN, target);
        List<Registers> places = new ArrayList<>();
        List<Operand> dwords = new ArrayList<>();
        for (int index = LowerGraphicsCalls.FIRST_CHAIN_VALUE; index < end; index++) {
            for (Operand dword : values.dwords(call.operand(index))) {
                Registers place = assigner.next(index < scalarsEnd);
                if (place == null || place.equals(Convention.STACK_POINTER)) {
                    throw builder.error("the arguments of a chain call must fit s0 to s31, and the VGPRs from v8 on");
                }
                places.add(place);
                dwords.add(dword);
            }
        }
        List<Operand> operands = new ArrayList<>(List.of(destination, lanes));
        boolean allocates = end < call.argumentCount();
        if (allocates && !GpuOpcode.S_ALLOC_VGPR.existsOn(target)) {
            throw builder.lacks(GpuOpcode.S_ALLOC_VGPR);
        }
        for (int index = end; index < call.argumentCount(); index++) {
            operands.add(values.in(Bank.SGPR, call.operand(index)));
        }
        // The scalars come last, since they overwrite the descriptor that a reload from the stack would need.
        int scalars = (int) places.stream().filter(place -> !place.isVector()).count();
        pass(
                places.subList(scalars, places.size()).toArray(new Registers[0]),
                dwords.subList(scalars, places.size()).toArray(new Operand[0]),
                operands);
        if (Convention.usesScratchDescriptor(target)) {
            if (Convention.isEntry(function)) {
                selection.machineFunction().frame().markAccessed();
            }
            builder.append(new MachineInstruction(GpuOpcode.PASS_DESCRIPTOR, Convention.CHAIN_DESCRIPTOR));
            operands.add(Convention.CHAIN_DESCRIPTOR);
        }
        pass(
                places.subList(0, scalars).toArray(new Registers[0]),
                dwords.subList(0, scalars).toArray(new Operand[0]),
                operands);
        builder.append(new MachineInstruction(
                allocates ? GpuOpcode.CHAIN_WITH_VGPRS : GpuOpcode.CHAIN, operands.toArray(new Operand[0])));
    }

    void selectReturn(Instruction ret) {
        if (ret.operandCount() == 0 && returnAddress == null) {
            builder.emit(S_ENDPGM);
            return;
        }
        List<Operand> read = new ArrayList<>();
        if (returnAddress != null) {
            read.add(Convention.RETURN_ADDRESS);
        }
        if (ret.operandCount() > 0) {
            Value result = ret.operand(0);
            Registers[] places = resultPlaces(function.callingConvention(), result.type());
            pass(places, values.dwords(result), read);
        }
        if (returnAddress != null) {
            builder.copy(Convention.RETURN_ADDRESS, returnAddress);
        }
        if (callersLanes != null) {
            builder.emit(selection.masks().move(), selection.exec(), callersLanes);
        }
        builder.append(new MachineInstruction(GpuOpcode.RETURN, 0, read.toArray(new Operand[0])));
    }

    /** A shader returns its integers in SGPRs. */
    private Registers[] resultPlaces(CallingConvention convention, Type type) {
        ArgumentAssigner assigner = ArgumentAssigner.forResults(convention, target);
        List<Registers> places = new ArrayList<>();
        for (int field = 0; field < (type.isAggregate() ? type.elementCount() : 1); field++) {
            Type part = type.isAggregate() ? type.elementType(field) : type;
            for (int dword = 0; dword < values.dwordCount(part); dword++) {
                Registers place = assigner.next(!part.scalar().isFloat());
                if (place == null) {
                    throw builder.error("the result does not fit the registers of its calling convention");
                }
                places.add(place);
            }
        }
        return places.toArray(new Registers[0]);
    }

    void selectCall(Instruction call) {
        CallingConvention convention = call.callingConvention();
        if (convention.isKernel() || convention.isShader() || convention.isChain()) {
            throw builder.error("cannot call a kernel or a shader");
        }
        Function callee = call.calledFunction();
        AttributeSet attributes = call.attributeList().function();
        attributes = callee == null ? attributes : attributes.with(callee.attributes());
        Map<Input, Operand> inputs = Convention.passesInputs(convention) ? scalarInputs(attributes) : Map.of();
        Registers address = values.in(Bank.SGPR, call.callee());
        Operand ids = Convention.passesInputs(convention) ? selection.inputs().packedIds(attributes) : OFF;
        List<Registers> places = new ArrayList<>();
        List<Operand> dwords = new ArrayList<>();
        assignArguments(call, places, dwords);

        Registers[] results = resultPlaces(convention, call.type());
        List<Operand> operands = new ArrayList<>(List.of(Convention.RETURN_ADDRESS));
        operands.addAll(List.of(results));
        operands.add(address);
        for (Map.Entry<Input, Operand> input : inputs.entrySet()) {
            pass(requireNonNull(Convention.input(input.getKey())), input.getValue(), operands);
        }
        pass(Convention.WORKITEM_IDS, ids, operands);
        pass(places.toArray(new Registers[0]), dwords.toArray(new Operand[0]), operands);
        builder.append(new MachineInstruction(GpuOpcode.CALL, 1 + results.length, operands.toArray(new Operand[0])));

        Operand[] received = new Operand[results.length];
        for (int dword = 0; dword < results.length; dword++) {
            Registers own = builder.newRegisters(results[dword].bank(), 1);
            builder.copy(own, results[dword]);
            received[dword] = own;
        }
        values.defineParts(call, received);
    }

    private Map<Input, Operand> scalarInputs(AttributeSet callee) {
        Map<Input, Operand> inputs = new EnumMap<>(Input.class);
        Inputs own = selection.inputs();
        for (Input input : Input.values()) {
            if (input.kind() == Input.Kind.VECTOR
                    || Convention.input(input) == null
                    || !own.has(input)
                    || own.isArchitected(input)) {
                continue;
            }
            if (input != Input.KERNARG_POINTER && !Inputs.isWaived(input, callee)) {
                inputs.put(input, own.get(input));
            } else if (input == Input.KERNARG_POINTER && !callee.has("amdgpu-no-implicitarg-ptr")) {
                inputs.put(input, own.implicitArgumentPointer());
            }
        }
        return inputs;
    }

    /** Stores the arguments that go on the stack, and lists the others with their registers. */
    private void assignArguments(Instruction call, List<Registers> places, List<Operand> dwords) {
        ArgumentAssigner assigner = ArgumentAssigner.forArguments(call.callingConvention(), target);
        Function callee = call.calledFunction();
        int first = call.callingConvention() == CallingConvention.AMDGPU_GFX_WHOLE_WAVE ? 1 : 0;
        for (int index = first; index < call.argumentCount(); index++) {
            AttributeSet attributes = call.attributeList().parameter(index);
            attributes = callee == null
                    ? attributes
                    : attributes.with(callee.attributeList().parameter(index));
            Type byValue = attributes.type(Marker.BYVAL);
            if (byValue != null) {
                int size = sizeOf(byValue);
                copyToStack(
                        Pointer.of(call.operand(index)),
                        size,
                        assigner.nextOnStack(size, alignmentOf(byValue, attributes)));
                continue;
            }
            for (Operand dword : values.dwords(call.operand(index))) {
                Registers place = assigner.next(attributes.has(Marker.INREG));
                if (place == null) {
                    storeDword(values.in(Bank.VGPR, dword), assigner.nextOnStack(Integer.BYTES, 1));
                } else {
                    places.add(place);
                    dwords.add(dword);
                }
            }
        }
    }

    /** Copies dwords to their fixed registers, as many at a time as lie together on both sides. */
    private void pass(Registers[] places, Operand[] dwords, List<Operand> read) {
        for (int first = 0, count; first < places.length; first += count) {
            count = 1;
            while (first + count < places.length
                    && places[first + count].unit() == places[first].unit() + count
                    && places[first].isVector()
                    && values.follows(dwords[first + count], dwords[first + count - 1])) {
                count++;
            }
            Registers place = new Registers(places[first].bank(), places[first].unit(), count);
            pass(
                    place,
                    dwords[first] instanceof Registers own
                            ? new Registers(own.bank(), own.unit(), count)
                            : dwords[first],
                    read);
        }
    }

    private void pass(Registers place, Operand value, List<Operand> read) {
        if (value != OFF) {
            builder.copy(place, value);
            read.add(place);
        }
    }

    private void copyToStack(Pointer source, int bytes, int offset) {
        for (int done = 0; done < bytes; done += Integer.BYTES) {
            storeDword(loadDword(addresses.scratch(source.plus(done))), offset + done);
        }
    }

    private Registers loadDword(MachineAddress address) {
        Registers dword = builder.newRegisters(Bank.VGPR, 1);
        accessStack(ScratchAccess.opcodes(target).load(Integer.BYTES, false), dword, address);
        return dword;
    }

    private void storeDword(Registers dword, int offset) {
        accessStack(
                ScratchAccess.opcodes(target).store(Integer.BYTES),
                dword,
                addresses.onStack(Convention.STACK_POINTER, offset));
    }

    private void accessStack(GpuOpcode opcode, Registers data, MachineAddress address) {
        MachineInstruction access =
                ScratchAccess.of(opcode, data, address.vector(), address.scalar(), address.offset());
        builder.add(access.setMemory(AccessedMemory.in(AmdgpuSpace.PRIVATE, AccessedMemory.Kind.PLAIN)));
    }

    private int sizeOf(Type type) {
        long size = function.module().dataLayout().allocationSize(type);
        if (size < 0 || size > Convention.MOST_SCRATCH_BYTES) {
            throw builder.error("a byval argument exceeds " + Convention.MOST_SCRATCH_BYTES + " bytes");
        }
        return (int) DataLayout.alignUp(size, Integer.BYTES);
    }

    private int alignmentOf(Type type, AttributeSet attributes) {
        return (int) attributes.alignmentOr(function.module().dataLayout().alignment(type));
    }
}
