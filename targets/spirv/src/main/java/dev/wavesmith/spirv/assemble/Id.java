package dev.wavesmith.spirv.assemble;

/** A value of the module being built. */
public record Id(int number, SpirvType type) {
    static int[] numbers(Id... ids) {
        int[] numbers = new int[ids.length];
        for (int index = 0; index < ids.length; index++) {
            numbers[index] = ids[index].number;
        }
        return numbers;
    }
}
