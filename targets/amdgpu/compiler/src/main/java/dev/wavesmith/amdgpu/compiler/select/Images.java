package dev.wavesmith.amdgpu.compiler.select;

import dev.wavesmith.amdgpu.compiler.mir.Absent;
import dev.wavesmith.amdgpu.compiler.mir.Bank;
import dev.wavesmith.amdgpu.compiler.mir.MachineInstruction;
import dev.wavesmith.amdgpu.compiler.mir.Operand;
import dev.wavesmith.amdgpu.compiler.mir.Registers;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Field;
import dev.wavesmith.amdgpu.isa.Flag;
import dev.wavesmith.amdgpu.isa.GpuOpcode;
import dev.wavesmith.ir.Instruction;
import dev.wavesmith.ir.Intrinsic;
import dev.wavesmith.ir.Opcode;
import dev.wavesmith.ir.Value;
import dev.wavesmith.ir.internal.ImageAccess;
import dev.wavesmith.optimizer.analysis.Patterns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Selects the image intrinsics. */
final class Images extends ResourceSelector {
    private static final int GATHERED_TEXELS = 4;
    private static final int ALL_CHANNELS = 0xf;

    private record Form(ImageAccess access, GpuOpcode opcode) {}

    private final IdentityHashMap<Value, Form> forms = new IdentityHashMap<>();

    private final IntrinsicOpcodes opcodes;

    Images(Selection selection, IntrinsicOpcodes opcodes) {
        super(selection);
        this.opcodes = opcodes;
    }

    private Form formOf(Instruction call) {
        ImageAccess access = ImageAccess.of(call);
        boolean hasShortGradients = hasGradients(access)
                && target.has(Feature.IMAGE_DIMENSION)
                && isShort(call.operand(access.firstCoordinateArgument() - 1));
        GpuOpcode opcode = null;
        for (GpuOpcode listed : opcodes.listed(call)) {
            if (listed.is(Flag.IMAGE_GRADIENTS_16) == hasShortGradients
                    && (opcode == null || listed.existsOn(target))) {
                opcode = listed;
            }
        }
        if (opcode == null) {
            throw selection.cannotSelect(call);
        }
        return new Form(access, opcode);
    }

    void select(Instruction call) {
        Form form = forms.get(call.callee());
        if (form == null) {
            form = formOf(call);
            forms.put(call.callee(), form);
        }
        ImageAccess access = form.access();
        boolean isAtomic = call.is(Intrinsic.AMDGCN_IMAGE_ATOMIC);
        boolean isHalf = !isAtomic
                && hasHalfChannels(access.dataCount() > 0 ? call.operand(0).type() : dataType(call));
        int failures = immediate(call, access.textureFailArgument());
        if (failures != 0 && access.dataCount() > 0) {
            throw builder.error("only an image load or sample can report a failure");
        }
        List<Operand> operands = new ArrayList<>();
        int channelMask;
        if (isAtomic) {
            Registers data = atomicData(call, access.dataCount());
            channelMask = (1 << data.dwords()) - 1;
            operands.add(atomicResult(call, data));
            operands.add(data);
        } else {
            channelMask = immediate(call, access.channelMaskArgument()) & ALL_CHANNELS;
            channelMask = call.is(Intrinsic.AMDGCN_IMAGE_SAMPLE) || call.is(Intrinsic.AMDGCN_IMAGE_LOAD)
                    ? withoutUnusedChannels(channelMask, call)
                    : channelMask;
            int channels =
                    form.opcode().is(Flag.GATHERS) ? GATHERED_TEXELS : Math.max(Integer.bitCount(channelMask), 1);
            int dwords = channelDwords(channels, isHalf);
            operands.add(
                    access.dataCount() > 0
                            ? values.in(Bank.VGPR, Values.resize(storedChannels(call.operand(0), isHalf), dwords))
                            : builder.newRegisters(Bank.VGPR, dwords));
        }
        Operand[] address = addressDwords(call, access);
        List<Registers> addresses = address.length == 1 && target.has(Feature.ALIGNED_VECTOR_TUPLES)
                ? inEvenRegister(address[0])
                : place(address, access);
        operands.add(addresses.getFirst());
        operands.add(values.in(Bank.SGPR, call.operand(access.resourceArgument())));
        if (access.hasSampler()) {
            operands.add(values.in(Bank.SGPR, call.operand(access.samplerArgument())));
        }

        MachineInstruction image = new MachineInstruction(form.opcode(), operands.toArray(new Operand[0]));
        for (int index = 1; index < addresses.size(); index++) {
            image.alsoReading(addresses.get(index));
        }
        if (failures != 0) {
            // The status follows at least one channel.
            channelMask = Math.max(channelMask, 1);
            // Where samples have a format of their own, only that can warn of a clamped level.
            boolean canWarn = access.hasSampler() || !target.has(Feature.SEPARATE_SAMPLE_FORMAT);
            askForStatus(
                    image.set(Field.TFE, canWarn ? failures & 1 : 1).set(Field.LWE, canWarn ? failures >> 1 & 1 : 0));
        }
        image.set(Field.DMASK, channelMask).set(Field.D16, isHalf ? 1 : 0);
        setShape(image, call, access);
        add(image, call, access.cachePolicyArgument());
        defineResult(call, image.operand(0), failures != 0, isHalf);
    }

    /** Where tuples are aligned, so is an address of one dword. It is passed as a pair, whose width is not encoded. */
    private List<Registers> inEvenRegister(Operand address) {
        Registers pair = builder.newRegisters(Bank.VGPR, 2);
        values.copy(pair, new Operand[] {address, Absent.OFF});
        return List.of(pair);
    }

    /** Drops the last channels of a result if nothing reads them. */
    private static int withoutUnusedChannels(int channelMask, Instruction call) {
        int used = 1;
        for (Instruction user : call.users()) {
            int lane = user.is(Opcode.EXTRACTELEMENT)
                    ? Patterns.indexBelow(user.operand(1), call.type().lanes())
                    : -1;
            if (lane < 0) {
                return channelMask;
            }
            used = Math.max(used, lane + 1);
        }
        return Integer.expand((1 << used) - 1, channelMask);
    }

    @SuppressWarnings("EnumOrdinal")
    private void setShape(MachineInstruction image, Instruction call, ImageAccess access) {
        if (target.has(Feature.IMAGE_DIMENSION)) {
            image.set(Field.DIM, access.dimension().ordinal());
        } else {
            image.set(Field.DA, access.dimension().isArray() ? 1 : 0);
        }
        boolean onlySamplingNormalizes = target.has(Feature.SEPARATE_SAMPLE_FORMAT);
        image.set(
                Field.UNORM,
                access.hasSampler() ? immediate(call, access.unnormalizedArgument()) : onlySamplingNormalizes ? 0 : 1);
        image.set(Field.A16, isShort(call.operand(access.resourceArgument() - 1)) ? 1 : 0);
    }

    private static boolean isShort(Value coordinate) {
        return coordinate.type().bits() == Short.SIZE;
    }

    private static boolean hasGradients(ImageAccess access) {
        return access.has("d") || access.has("cd");
    }

    /** One dword for each part of the address, but that 16-bit parts of one gradient, or of the position, pair up. */
    private Operand[] addressDwords(Instruction call, ImageAccess access) {
        int end = access.resourceArgument();
        int coordinates = Math.min(access.firstCoordinateArgument(), end - 1);
        int axes = hasGradients(access) ? access.dimension().gradients() : 0;
        int gradients = coordinates - 2 * axes;
        boolean mixesWidths = axes > 0 && isShort(call.operand(gradients)) != isShort(call.operand(coordinates));
        if ((isShort(call.operand(coordinates)) && !target.has(Feature.D16_MEMORY))
                || (mixesWidths && !target.has(Feature.IMAGE_DIMENSION))) {
            throw builder.lacks(
                    "16-bit addresses", gpu -> gpu.has(mixesWidths ? Feature.IMAGE_DIMENSION : Feature.D16_MEMORY));
        }
        List<Operand> dwords = new ArrayList<>();
        for (int index = access.firstAddressArgument(); index < gradients; index++) {
            dwords.add(values.low(call.operand(index)));
        }
        pack(call, gradients, gradients + axes, dwords);
        pack(call, gradients + axes, coordinates, dwords);
        pack(call, coordinates, end, dwords);
        return dwords.toArray(new Operand[0]);
    }

    private void pack(Instruction call, int first, int end, List<Operand> dwords) {
        for (int index = first; index < end; index++) {
            Operand part = values.low(call.operand(index));
            boolean isPair = isShort(call.operand(index)) && index + 1 < end;
            dwords.add(isPair ? selection.dwords().pack(part, values.low(call.operand(++index))) : part);
        }
    }

    /** Leaves as much of the address where it is as the GPU can take from there, and copies the rest into a tuple. */
    private List<Registers> place(Operand[] dwords, ImageAccess access) {
        int limit = target.capacities().nsaLimit()
                - (access.hasSampler() && target.has(Feature.SEPARATE_SAMPLE_FORMAT) ? 1 : 0);
        int apart = dwords.length <= limit ? dwords.length - 1 : target.has(Feature.PARTIAL_NSA) ? limit - 1 : 0;
        List<Registers> separate = new ArrayList<>();
        for (int dword = 0; dword < apart; dword++) {
            separate.add(builder.in(Bank.VGPR, dwords[dword], 1));
        }
        separate.add(values.in(Bank.VGPR, Arrays.copyOfRange(dwords, apart, dwords.length)));
        return separate;
    }
}
