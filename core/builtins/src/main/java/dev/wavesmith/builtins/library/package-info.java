/**
 * The bodies of the builtins, written once for scalars in terms of plain IR. A target supplies its
 * {@link dev.wavesmith.builtins.library.Primitives}, and {@link dev.wavesmith.builtins.library.ExpandBuiltins} puts the
 * bodies in place of the calls.
 */
package dev.wavesmith.builtins.library;
