package dev.penstock.sql.plan;

import dev.penstock.api.Type;
import dev.penstock.engine.expression.Expression;
import dev.penstock.engine.function.Choices;
import dev.penstock.sql.operator.Typing;
import dev.penstock.sql.types.TypeFactory;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlDynamicParam;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;

/**
 * Calcite's implicit casts, except that text in a comparison is read as the engine would read it.
 */
final class Coercion extends TypeCoercionImpl {
  private final Typing typing;

  Coercion(RelDataTypeFactory types, SqlValidator validator) {
    super(types, validator);
    this.typing = (Typing) validator;
  }

  @Override
  public boolean binaryComparisonCoercion(SqlCallBinding binding) {
    List<RelDataType> types = binding.collectOperandTypes();
    boolean textMeetsOther =
        types.stream().anyMatch(SqlTypeUtil::isCharacter)
            && types.stream()
                .anyMatch(type -> SqlTypeUtil.isDatetime(type) || SqlTypeUtil.isNumeric(type))
            && binding.operands().stream().noneMatch(SqlDynamicParam.class::isInstance);
    if (!textMeetsOther) {
      return super.binaryComparisonCoercion(binding);
    }
    List<Expression> operands =
        binding.operands().stream()
            .map(operand -> typing.standIn(binding.getScope(), operand))
            .toList();
    Type common = typing.at(binding.getCall(), () -> Choices.comparable(operands)).get(0).type();
    return coerceOperandsType(binding.getScope(), binding.getCall(), TypeFactory.toCalcite(common));
  }
}
