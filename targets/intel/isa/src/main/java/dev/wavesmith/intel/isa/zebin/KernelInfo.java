package dev.wavesmith.intel.isa.zebin;

import dev.wavesmith.binary.ByteWriter;
import java.util.List;
import java.util.Set;

/**
 * What a runtime knows of a kernel.
 *
 * @param channels how many work-items a thread runs
 * @param localIds how many registers of local ids each thread has, from x on
 * @param skipOffset where a thread starts if the hardware has put its local ids into registers
 * @param scratchBytes the scratch memory of one thread, which holds its private memory and its spills
 * @param globalPrivateBytes the private memory of one work-item that lies in a global buffer instead
 * @param requiredGroup three sizes, or none
 */
public record KernelInfo(
        String name,
        int channels,
        int registers,
        int inlineBytes,
        int localIds,
        int skipOffset,
        int localBytes,
        int scratchBytes,
        int spillBytes,
        int globalPrivateBytes,
        Set<Need> needs,
        List<Integer> requiredGroup,
        List<PayloadArgument> payload,
        List<InlineSamplerInfo> samplers,
        List<ParameterInfo> parameters) {
    private static final int PAYLOAD_ALIGNMENT = 32;

    /** What the code uses that a runtime must prepare for. */
    public enum Need {
        BARRIER,
        GLOBAL_ATOMICS,
        SAMPLER,
        MATRIX_UNIT,
        PRINTF,
        /** The source asks for this size of sub-group. */
        SUB_GROUP_SIZE
    }

    /** A sampler that the kernel defines itself. {@code addressing} is the file's word, such as {@code clamp_edge}. */
    public record InlineSamplerInfo(int index, String addressing, boolean isLinear, boolean isNormalized) {
        /** In the order of OpenCL's numbers. */
        public static final List<String> ADDRESSINGS =
                List.of("none", "clamp_edge", "clamp_border", "repeat", "mirror");
    }

    /** A parameter as {@code clGetKernelArgInfo} shows it. */
    public record ParameterInfo(String name, String type, int size, String addressQualifier, String accessQualifier) {}

    /** The size of the data that all threads share. The local ids of each thread follow it in memory. */
    public static int sharedBytes(List<PayloadArgument> payload) {
        int end = 0;
        for (PayloadArgument argument : payload) {
            end = Math.max(end, argument.offset() + argument.size());
        }
        return (int) ByteWriter.alignUp(end, PAYLOAD_ALIGNMENT);
    }
}
