<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE skills PUBLIC "-//Carnegie Mellon University//DTD Skills Model 1.0//EN" "http://oli.web.cmu.edu/dtd/oli_skills_model_1_0.dtd">
<skills id="skills">
  <title>Skills</title>
  <skill id="atoms-skill-1">Identify protons, neutrons and electrons.</skill>
  <skill id="atoms-skill-2">Classify a substance as an element, a compound or a mixture.</skill>
  <skill id="states-skill-1">Compare solids, liquids, gases and plasmas.</skill>
  <skill id="states-skill-2">Name a change of state from a description.</skill>
  <skill id="energy-forms-skill-1">Identify the form of energy in an everyday situation.</skill>
  <skill id="energy-forms-skill-2">Predict how kinetic energy changes with mass and speed.</skill>
  <skill id="heat-skill-1">Tell conduction, convection and radiation apart.</skill>
  <skill id="heat-skill-2">Distinguish heat from temperature.</skill>
  <skill id="organelles-skill-1">Match an organelle to its function.</skill>
  <skill id="organelles-skill-2">Compare bacterial, plant and animal cells.</skill>
  <skill id="transport-skill-1">Tell the kinds of membrane transport apart.</skill>
  <skill id="transport-skill-2">Predict what a solution will do to a cell.</skill>
  <skill id="relationships-skill-1">Identify an organism's place in a food chain.</skill>
  <skill id="relationships-skill-2">Classify a relationship between two species.</skill>
  <skill id="populations-skill-1">Name the processes that change a population's size.</skill>
  <skill id="populations-skill-2">Compare exponential and logistic growth.</skill>
</skills>
