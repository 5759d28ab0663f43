package dev.wavesmith.amdgpu.emulator.state;

import dev.wavesmith.run.device.Extent;
import dev.wavesmith.run.hsa.Dispatch;
import dev.wavesmith.run.memory.Allocation;
import dev.wavesmith.run.memory.ByteStorage;
import java.util.Arrays;

/**
 * What the waves of a work-group share.
 *
 * @param codeBase where address 0 of the code object lies in global memory
 */
public record WorkGroup(
        Extent id, Dispatch dispatch, long codeBase, Allocation local, LocalTransfers transfers, GroupBarrier barrier) {
    public WorkGroup(Extent id, Dispatch dispatch, long codeBase) {
        this(
                id,
                dispatch,
                codeBase,
                uninitialized("local memory", Math.ceilDiv(dispatch.localSize(), Integer.BYTES) * Integer.BYTES),
                new LocalTransfers(dispatch.localSize()),
                new GroupBarrier());
    }

    static Allocation uninitialized(String name, int size) {
        byte[] bytes = new byte[size];
        Arrays.fill(bytes, WaveRegisters.GARBAGE_BYTE);
        return new Allocation(name, 0, new ByteStorage(bytes), true);
    }
}
