/**
 * What a call to an OpenCL C builtin means, whatever the target. {@link dev.wavesmith.builtins.Overload#of} turns a
 * symbol into a row of the {@link dev.wavesmith.builtins.Builtin} table, the choices that its name spells out, and the
 * source types of its parameters, which tell what IR does not: signedness, pointee types and kinds of image.
 */
package dev.wavesmith.builtins;
