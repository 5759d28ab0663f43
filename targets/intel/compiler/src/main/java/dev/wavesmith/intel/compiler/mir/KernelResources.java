package dev.wavesmith.intel.compiler.mir;

import dev.wavesmith.binary.ByteWriter;
import dev.wavesmith.intel.isa.XeGpu;
import dev.wavesmith.intel.isa.zebin.KernelInfo;
import dev.wavesmith.intel.isa.zebin.PayloadArgument;
import dev.wavesmith.intel.isa.zebin.PayloadArgument.Kind;
import dev.wavesmith.intel.isa.zebin.Zebin;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Function;
import dev.wavesmith.ir.GlobalVariable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a kernel asks of the runtime. Each thing gets its place when the code first needs it. */
public final class KernelResources {
    /** Set in every pointer to local memory, so that none is null. The hardware ignores it. */
    public static final int LOCAL_TAG = 1 << 28;
    /** What Intel's runtime reports as {@code CL_DEVICE_MAX_PARAMETER_SIZE}. */
    public static final int MOST_ARGUMENT_BYTES = 2048;

    private record Key(Kind kind, int index) {}

    private final Function kernel;
    private final int channels;
    private final Map<Key, PayloadArgument> payload = new LinkedHashMap<>();
    private final List<KernelInfo.InlineSamplerInfo> samplers = new ArrayList<>();
    private final Set<KernelInfo.Need> needs = EnumSet.noneOf(KernelInfo.Need.class);
    private final Map<GlobalVariable, Integer> localVariables = new HashMap<>();
    private int payloadBytes;
    private int localIds;
    private int localBytes;
    private int privateBytes;
    private int spillBytes;
    private int pressure;

    KernelResources(Function kernel, int channels) {
        this.kernel = kernel;
        this.channels = channels;
    }

    public int payloadBytes() {
        return payloadBytes;
    }

    /** Finds or adds an entry. None lies partly in the bytes that come in a register. */
    public int place(Kind kind, int index, int size, PayloadArgument.Detail detail) {
        if (kind == Kind.PRINTF_BUFFER) {
            need(KernelInfo.Need.PRINTF);
        }
        return payload.computeIfAbsent(
                        new Key(kind, index),
                        _ -> new PayloadArgument(kind, size == 0 ? 0 : reservePayload(size), size, index, detail))
                .offset();
    }

    private int reservePayload(int size) {
        int offset = (int) ByteWriter.alignUp(payloadBytes, size % Long.BYTES == 0 ? Long.BYTES : Integer.BYTES);
        offset = offset < Zebin.INLINE_BYTES && offset + size > Zebin.INLINE_BYTES ? Zebin.INLINE_BYTES : offset;
        payloadBytes = require(offset + size, MOST_ARGUMENT_BYTES, "arguments");
        return offset;
    }

    public List<PayloadArgument> payload() {
        return List.copyOf(payload.values());
    }

    public int localBytes() {
        return localBytes;
    }

    public int privateBytes() {
        return privateBytes;
    }

    public int spillBytes() {
        return spillBytes;
    }

    /** The most registers that are live at once. */
    public int pressure() {
        return pressure;
    }

    public void notePressure(int registers) {
        pressure = Math.max(pressure, registers);
    }

    /** How many axes of local ids each thread gets, from x on. */
    public int localIds() {
        return localIds;
    }

    public void needLocalId(int axis) {
        localIds = Math.max(localIds, axis + 1);
    }

    public Set<KernelInfo.Need> needs() {
        return Collections.unmodifiableSet(needs);
    }

    public void need(KernelInfo.Need need) {
        needs.add(need);
    }

    public List<KernelInfo.InlineSamplerInfo> samplers() {
        return Collections.unmodifiableList(samplers);
    }

    public void add(KernelInfo.InlineSamplerInfo sampler) {
        samplers.add(sampler);
    }

    /** The offset of a variable in local memory. */
    public int place(GlobalVariable variable) {
        return localVariables.computeIfAbsent(variable, _ -> {
            DataLayout layout = kernel.module().dataLayout();
            long offset = DataLayout.alignUp(localBytes, layout.alignment(variable));
            localBytes =
                    require(offset + layout.allocationSize(variable.valueType()), XeGpu.LOCAL_BYTES, "local memory");
            return (int) offset;
        });
    }

    /** Reserves so many bytes for each channel, side by side. The first register's worth stays free, for null. */
    public int reservePrivate(long bytes, long alignment) {
        long offset = DataLayout.alignUp(Math.max(privateBytes, XeGpu.REGISTER_BYTES), alignment);
        long end = DataLayout.alignUp(offset + bytes * channels, XeGpu.REGISTER_BYTES);
        privateBytes = require(end, XeGpu.SCRATCH_BYTES, "private memory for each " + channels + " work-items");
        return (int) offset;
    }

    public int reserveSpill(int bytes) {
        spillBytes += bytes;
        return require(scratchBytes(), XeGpu.SCRATCH_BYTES, "private memory and spills for each thread") - bytes;
    }

    public int scratchBytes() {
        return privateBytes + spillBytes;
    }

    private int require(long bytes, int most, String what) {
        if (bytes > most) {
            throw kernel.error(
                    "kernel '" + kernel.name() + "' needs " + bytes + " bytes of " + what + ", but Xe2 has " + most);
        }
        return (int) bytes;
    }
}
