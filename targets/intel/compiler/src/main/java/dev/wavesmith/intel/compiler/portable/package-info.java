/** Turns portable IR, with its handles and its calls of OpenCL builtins, into IR with Xe's intrinsics. */
package dev.wavesmith.intel.compiler.portable;
