export const PROTOCOL = "nexus/0.15";
export const VERSION = "0.1.0";
