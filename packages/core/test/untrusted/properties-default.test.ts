import { testProperties } from "./random/properties.ts";

testProperties("default");
