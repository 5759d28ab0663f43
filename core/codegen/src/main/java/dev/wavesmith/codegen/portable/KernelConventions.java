package dev.wavesmith.codegen.portable;

import dev.wavesmith.ir.Argument;
import dev.wavesmith.ir.CallingConvention;
import dev.wavesmith.ir.DataLayout;
import dev.wavesmith.ir.Triple;
import dev.wavesmith.ir.Type;

/** Where {@link Retarget} takes portable IR. Pointers to local and private memory have 32 bits there. */
public interface KernelConventions {
    /** How a message calls the device, such as "an AMD GPU". */
    String device();

    /** The triple, which also says how address spaces are numbered. */
    Triple triple();

    /** The layout of memory. {@code padsPointers} asks for eight bytes of room even for a short pointer. */
    DataLayout layout(boolean padsPointers);

    CallingConvention kernelConvention();

    /** Gives a kernel its own copy of a struct that is passed by value, in place of the pointer to it. */
    void receiveStruct(Argument pointer, Type struct);
}
