package dev.wavesmith.amdgpu.emulator;

import dev.wavesmith.amdgpu.emulator.loader.CodeObject;
import dev.wavesmith.amdgpu.emulator.loader.Kernel;
import dev.wavesmith.amdgpu.emulator.state.Mode;
import dev.wavesmith.amdgpu.emulator.state.Scratch;
import dev.wavesmith.amdgpu.emulator.state.Wave;
import dev.wavesmith.amdgpu.emulator.state.WaveRegisters;
import dev.wavesmith.amdgpu.emulator.state.WorkGroup;
import dev.wavesmith.amdgpu.isa.Feature;
import dev.wavesmith.amdgpu.isa.Target;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor;
import dev.wavesmith.amdgpu.isa.descriptor.KernelDescriptor.Field;
import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.device.Launch;
import dev.wavesmith.run.device.LaunchArgument;
import dev.wavesmith.run.fault.Fault;
import dev.wavesmith.run.hsa.BufferDescriptor;
import dev.wavesmith.run.hsa.Dispatch;
import java.util.ArrayList;
import java.util.List;

/** Does the command processor's job for one launch: it starts waves with the registers that the descriptor asks for. */
final class WaveLauncher {
    /** What a lane gets, beyond the fixed size, when the compiler could not bound the stack. */
    private static final int DYNAMIC_STACK_SIZE = 1 << 16;

    private static final int MAXIMUM_PRIVATE_SIZE = 1 << 19;
    private static final int PACKED_ID_BITS = 10;
    private static final int WAVE_NUMBER_SHIFT = 25;
    private static final int FIRST_WAVE = 1 << 31;
    private static final List<Field> GROUP_IDS = List.of(
            Field.SYSTEM_SGPR_WORKGROUP_ID_X, Field.SYSTEM_SGPR_WORKGROUP_ID_Y, Field.SYSTEM_SGPR_WORKGROUP_ID_Z);

    private final Kernel kernel;
    private final KernelDescriptor descriptor;
    private final Target target;
    private final Dispatch dispatch;
    private final long codeBase;
    private final int privateSize;
    private final List<Integer> userSgprs = new ArrayList<>();

    WaveLauncher(CodeObject code, Kernel kernel, Launch launch, List<LaunchArgument> arguments) {
        this.kernel = kernel;
        descriptor = kernel.descriptor();
        target = kernel.target();
        long fixedLocal = descriptor.get(Field.GROUP_SEGMENT_FIXED_SIZE);
        long fixedPrivate = descriptor.get(Field.PRIVATE_SEGMENT_FIXED_SIZE);
        checkFits("private", fixedPrivate, MAXIMUM_PRIVATE_SIZE);
        checkFits("local", fixedLocal, target.capacities().ldsBytes());
        dispatch = new Dispatch(launch, arguments, (int) fixedLocal);
        checkFits("local", dispatch.localSize(), target.capacities().ldsBytes());
        int stack = descriptor.isSet(Field.USES_DYNAMIC_STACK) ? DYNAMIC_STACK_SIZE : 0;
        int dwords = Math.ceilDiv((int) fixedPrivate + stack, Integer.BYTES);
        privateSize = descriptor.isSet(Field.ENABLE_PRIVATE_SEGMENT) ? dwords * Integer.BYTES : 0;
        codeBase = code.loadInto(dispatch.memory());
        collectUserSgprs(dispatch.allocateConstant("the kernel's arguments", kernel.kernarg(dispatch, arguments)));
    }

    private void checkFits(String space, long bytes, int limit) {
        if (bytes > limit) {
            throw new Fault(
                    Fault.Kind.BAD_LAUNCH,
                    "the launch needs " + bytes + " bytes of " + space + " memory, and " + target.gpu() + " has "
                            + limit);
        }
    }

    private void collectUserSgprs(long kernarg) {
        if (descriptor.isSet(Field.USER_SGPR_PRIVATE_SEGMENT_BUFFER)) {
            for (int word : BufferDescriptor.scratchWords(Scratch.BASE)) {
                userSgprs.add(word);
            }
        }
        addPair(Field.USER_SGPR_DISPATCH_PTR, dispatch.allocatePacket(kernarg, privateSize));
        addPair(Field.USER_SGPR_QUEUE_PTR, dispatch.queue());
        addPair(Field.USER_SGPR_KERNARG_SEGMENT_PTR, kernarg);
        addPair(Field.USER_SGPR_DISPATCH_ID, 0);
        addPair(Field.USER_SGPR_FLAT_SCRATCH_INIT, Scratch.flatScratchInit(target, privateSize));
        if (descriptor.isSet(Field.USER_SGPR_PRIVATE_SEGMENT_SIZE)) {
            userSgprs.add(privateSize);
        }
        long preloaded = kernarg + Integer.BYTES * descriptor.get(Field.USER_SGPR_KERNARG_PRELOAD_OFFSET);
        for (long dword = 0; dword < descriptor.get(Field.USER_SGPR_KERNARG_PRELOAD_LENGTH); dword++) {
            userSgprs.add((int) dispatch.memory().load(preloaded + Integer.BYTES * dword, Integer.BYTES));
        }
        if (userSgprs.size() > descriptor.get(Field.USER_SGPR_COUNT)) {
            throw new Fault(
                    Fault.Kind.REGISTER,
                    "the kernel descriptor enables " + userSgprs.size() + " user SGPRs but counts "
                            + descriptor.get(Field.USER_SGPR_COUNT));
        }
    }

    private void addPair(Field enable, long value) {
        if (descriptor.isSet(enable)) {
            userSgprs.add((int) value);
            userSgprs.add((int) (value >>> Integer.SIZE));
        }
    }

    Dispatch dispatch() {
        return dispatch;
    }

    /** The waves of the work-group with this id, ready to run. */
    List<Wave> launch(Extent id) {
        WorkGroup group = new WorkGroup(id, dispatch, codeBase);
        Extent size = dispatch.launch().sizeOfGroup(id);
        int count = Math.ceilDiv((int) size.volume(), target.waveSize());
        List<Wave> waves = new ArrayList<>(count);
        for (int number = 0; number < count; number++) {
            Wave wave = new Wave(target, group, number, kernel.vgprs(), privateSize);
            wave.jumpTo(kernel.entry());
            wave.setMode(initialMode());
            setScalars(wave, count);
            setWorkItemIds(wave, size);
            waves.add(wave);
        }
        return waves;
    }

    private Mode initialMode() {
        boolean isFixed = target.has(Feature.FIXED_IEEE_MODE);
        return Mode.of(
                (int) (descriptor.get(Field.FLOAT_ROUND_MODE_32) | descriptor.get(Field.FLOAT_ROUND_MODE_16_64) << 2),
                (int) (descriptor.get(Field.FLOAT_DENORM_MODE_32) | descriptor.get(Field.FLOAT_DENORM_MODE_16_64) << 2),
                isFixed || descriptor.isSet(Field.DX10_CLAMP),
                !isFixed && descriptor.isSet(Field.IEEE_MODE));
    }

    private void setTrapTemporaries(Wave wave) {
        Extent id = wave.group();
        int z = descriptor.isSet(Field.SYSTEM_SGPR_WORKGROUP_ID_Z) ? id.z() : 0;
        wave.setScalar(WaveRegisters.TTMP + 7, id.y() | z << Short.SIZE);
        wave.setScalar(WaveRegisters.TTMP + 8, wave.number() << WAVE_NUMBER_SHIFT);
        wave.setScalar(WaveRegisters.TTMP + 9, id.x());
    }

    private void setScalars(Wave wave, int waveCount) {
        boolean idsInTrapRegisters = target.has(Feature.WORKGROUP_IDS_IN_TRAP_REGISTERS);
        if (idsInTrapRegisters) {
            setTrapTemporaries(wave);
        }
        for (int index = 0; index < userSgprs.size(); index++) {
            wave.setScalar(index, userSgprs.get(index));
        }
        int next = (int) descriptor.get(Field.USER_SGPR_COUNT);
        for (int axis = 0; axis < GROUP_IDS.size(); axis++) {
            if (descriptor.isSet(GROUP_IDS.get(axis)) && !idsInTrapRegisters) {
                wave.setScalar(next++, wave.group().along(axis));
            }
        }
        if (descriptor.isSet(Field.SYSTEM_SGPR_WORKGROUP_INFO)) {
            wave.setScalar(next++, waveCount | (wave.number() == 0 ? FIRST_WAVE : 0));
        }
        if (target.has(Feature.ARCHITECTED_FLAT_SCRATCH)) {
            wave.setScalarPair(WaveRegisters.FLAT_SCRATCH, wave.scratch().base());
        } else if (descriptor.isSet(Field.ENABLE_PRIVATE_SEGMENT)) {
            wave.setScalar(next, wave.scratch().waveOffset());
        }
    }

    private void setWorkItemIds(Wave wave, Extent size) {
        int first = wave.number() * target.waveSize();
        int lanes = Math.min(target.waveSize(), (int) size.volume() - first);
        int axes = Math.min((int) descriptor.get(Field.SYSTEM_VGPR_WORKITEM_ID) + 1, 3);
        boolean packed = target.has(Feature.PACKED_WORKITEM_IDS);
        for (int lane = 0; lane < lanes; lane++) {
            Extent id = size.positionOf((long) first + lane);
            for (int axis = 0; axis < axes; axis++) {
                if (packed && axis > 0) {
                    wave.vector(0)[lane] |= id.along(axis) << (PACKED_ID_BITS * axis);
                } else {
                    wave.vector(axis)[lane] = id.along(axis);
                }
            }
        }
        wave.setScalarPair(WaveRegisters.EXEC, -1L >>> (Long.SIZE - lanes));
    }
}
