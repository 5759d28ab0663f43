package dev.wavesmith.amdgpu.compiler.lower.image;

/** A run of bits in a descriptor, numbered through all its words as in AMD's ISA guides. None straddles two words. */
record DescriptorField(int firstBit, int bits) {
    int word() {
        return firstBit / Integer.SIZE;
    }

    int shift() {
        return firstBit % Integer.SIZE;
    }

    /** The field's bits in its word. */
    int mask() {
        return (-1 >>> (Integer.SIZE - bits)) << shift();
    }

    /** One of a row of like fields, of which this is the first. */
    DescriptorField plus(int index) {
        return new DescriptorField(firstBit + index * bits, bits);
    }
}
