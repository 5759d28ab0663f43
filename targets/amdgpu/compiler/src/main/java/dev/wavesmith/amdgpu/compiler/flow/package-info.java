/**
 * Decides how a wave runs a control-flow graph whose lanes may disagree, and which values differ between its lanes.
 *
 * <p>The graph is not restructured. Its blocks are put in one order, and lanes that want a later block than others
 * wait there until the wave arrives, while uniform branches stay plain jumps. This is partial control-flow
 * linearization (Moll and Hack, PLDI 2018), with loops kept as they are and not first made uniform.
 */
package dev.wavesmith.amdgpu.compiler.flow;
