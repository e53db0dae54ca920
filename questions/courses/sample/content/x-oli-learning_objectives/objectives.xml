<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE objectives PUBLIC "-//Carnegie Mellon University//DTD Learning Objectives 2.0//EN" "http://oli.web.cmu.edu/dtd/oli_learning_objectives_2_0.dtd">
<objectives id="objectives">
  <title>Objectives</title>
  <objective id="atoms-objective">Describe the parts of an atom, and tell elements, compounds and mixtures apart.</objective>
  <objective id="states-objective">Explain the states of matter, and the changes between them, in terms of particles.</objective>
  <objective id="energy-forms-objective">Identify forms of energy, and apply the law of conservation of energy.</objective>
  <objective id="heat-objective">Explain how heat is transferred, and how materials respond to it.</objective>
  <objective id="organelles-objective">Relate the structures of a cell to their functions.</objective>
  <objective id="transport-objective">Predict how substances move into and out of cells.</objective>
  <objective id="relationships-objective">Classify the roles of organisms in an ecosystem and the relationships between them.</objective>
  <objective id="populations-objective">Explain what makes a population grow and what limits it.</objective>
  <objective_skills idref="atoms-objective">
    <skillref idref="atoms-skill-1"/>
    <skillref idref="atoms-skill-2"/>
  </objective_skills>
  <objective_skills idref="states-objective">
    <skillref idref="states-skill-1"/>
    <skillref idref="states-skill-2"/>
  </objective_skills>
  <objective_skills idref="energy-forms-objective">
    <skillref idref="energy-forms-skill-1"/>
    <skillref idref="energy-forms-skill-2"/>
  </objective_skills>
  <objective_skills idref="heat-objective">
    <skillref idref="heat-skill-1"/>
    <skillref idref="heat-skill-2"/>
  </objective_skills>
  <objective_skills idref="organelles-objective">
    <skillref idref="organelles-skill-1"/>
    <skillref idref="organelles-skill-2"/>
  </objective_skills>
  <objective_skills idref="transport-objective">
    <skillref idref="transport-skill-1"/>
    <skillref idref="transport-skill-2"/>
  </objective_skills>
  <objective_skills idref="relationships-objective">
    <skillref idref="relationships-skill-1"/>
    <skillref idref="relationships-skill-2"/>
  </objective_skills>
  <objective_skills idref="populations-objective">
    <skillref idref="populations-skill-1"/>
    <skillref idref="populations-skill-2"/>
  </objective_skills>
</objectives>
