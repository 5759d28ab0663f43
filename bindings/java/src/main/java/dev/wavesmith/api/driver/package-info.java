/** What the public API and the command line share: choosing a target, reading the input and running a back end. */
package dev.wavesmith.api.driver;
